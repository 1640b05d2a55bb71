yonder_tests(cli_tests cli nlohmann_json::nlohmann_json)
if(TARGET cli_tests)
  add_dependencies(cli_tests yonder)
endif()
