yonder_library(server_runtime runtime PUBLIC sim_core PRIVATE Boost::headers Threads::Threads)
yonder_library(server_shard shard PUBLIC formats persistence server_runtime PRIVATE spdlog::spdlog)
yonder_library(server_gateway gateway
  PUBLIC sim_state server_runtime PRIVATE proto_messages spdlog::spdlog)
yonder_library(server_admin admin
  PUBLIC sim_state server_runtime PRIVATE proto_services spdlog::spdlog)
yonder_library(server_edge edge
  PUBLIC server_gateway
  PRIVATE server_admin proto_services gRPC::grpc++_reflection Boost::headers Threads::Threads)
yonder_library(server_node node PUBLIC server_edge PRIVATE server_shard spdlog::spdlog)
