yonder_library(server_runtime runtime PUBLIC sim_core PRIVATE Boost::headers Threads::Threads)
add_subdirectory(link)
yonder_library(server_placement placement PUBLIC sim_state)
yonder_library(server_shard shard PUBLIC formats server_placement server_runtime PRIVATE spdlog::spdlog)
yonder_library(server_security security
  PRIVATE cpp-jwt::cpp-jwt OpenSSL::SSL gRPC::grpc++ protobuf::libprotobuf absl::strings
    spdlog::spdlog Threads::Threads)
yonder_library(server_accounts accounts PUBLIC sim_state PRIVATE absl::strings PkgConfig::utf8proc)
yonder_library(server_journal journal PUBLIC sim_state PRIVATE sim_society proto_messages)
yonder_library(server_gateway gateway
  PUBLIC server_accounts server_runtime
  PRIVATE server_journal sim_society proto_messages absl::strings spdlog::spdlog)
yonder_library(server_reload reload PUBLIC formats server_runtime PRIVATE sim spdlog::spdlog)
yonder_library(server_admin admin
  PUBLIC sim_state server_runtime
  PRIVATE sim persistence server_accounts server_journal server_reload server_security
    server_shard proto_services absl::strings spdlog::spdlog)
yonder_library(server_edge edge
  PUBLIC server_gateway server_security
  PRIVATE proto_services gRPC::grpc++_reflection absl::strings Boost::headers
    nlohmann_json::nlohmann_json OpenSSL::SSL spdlog::spdlog Threads::Threads)
yonder_library(server_participant participant
  PUBLIC server_gateway server_link server_shard PRIVATE spdlog::spdlog)
yonder_library(server_metrics metrics
  PUBLIC PkgConfig::prometheus server_shard PRIVATE server_participant persistence spdlog::spdlog)
yonder_library(server_logging logging
  PUBLIC spdlog::spdlog
  PRIVATE gRPC::grpc++ protobuf::libprotobuf nlohmann_json::nlohmann_json PkgConfig::utf8proc)
yonder_library(server_node node
  PUBLIC server_edge
  PRIVATE server_admin server_link_grpc server_metrics server_participant server_reload persistence
    gRPC::grpc++ protobuf::libprotobuf spdlog::spdlog)
