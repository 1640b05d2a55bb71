yonder_tests(cli_tests cli test_stage nlohmann_json::nlohmann_json)
add_dependencies(cli_tests yonder)

add_test(NAME Scripts COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.py)
set_tests_properties(Scripts PROPERTIES TIMEOUT 180)
yonder_tests(tuning_tests tuning motion test_stage nlohmann_json::nlohmann_json)
yonder_tests(bots_tests bots bots)

yonder_tests(bench_tests bench bench)
add_dependencies(bench_tests yonder)
