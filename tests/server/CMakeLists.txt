yonder_tests(accounts_tests accounts server_accounts)
yonder_tests(gateway_tests gateway server_gateway client)
yonder_tests(edge_tests edge server_edge client proto_services persistence
  nlohmann_json::nlohmann_json)
add_dependencies(edge_tests yonder)
yonder_tests(shard_tests shard server_shard test_stage)
yonder_tests(placement_tests placement server_placement)
yonder_tests(runtime_tests runtime server_runtime)
