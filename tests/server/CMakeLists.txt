yonder_tests(accounts_tests accounts server_accounts)
yonder_tests(security_tests security server_security absl::strings nlohmann_json::nlohmann_json)
add_dependencies(security_tests yonder)
yonder_tests(gateway_tests gateway server_gateway client)
yonder_tests(edge_tests edge server_edge server_admin client proto_services persistence
  nlohmann_json::nlohmann_json)
add_dependencies(edge_tests yonder)
yonder_tests(shard_tests shard server_shard test_memory test_stage)
yonder_tests(node_tests node server_node test_memory)
yonder_tests(placement_tests placement server_placement)
yonder_tests(runtime_tests runtime server_runtime)
yonder_tests(link_tests link
  server_link_grpc server_gateway server_security proto_messages test_stage spdlog::spdlog)
