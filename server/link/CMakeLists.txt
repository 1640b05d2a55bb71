# The logic stands apart from its transport, so that a test can run it with no gRPC.
file(GLOB logic CONFIGURE_DEPENDS *.cpp)
add_library(server_link STATIC ${logic})
target_link_libraries(server_link
  PUBLIC sim_state server_runtime
  PRIVATE sim_sector sim_society proto_messages spdlog::spdlog)
yonder_warnings(server_link)

yonder_library(server_link_grpc grpc
  PUBLIC server_link PRIVATE server_security proto_services Threads::Threads)
