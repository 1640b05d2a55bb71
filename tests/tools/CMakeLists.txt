yonder_tests(cli_tests cli test_stage nlohmann_json::nlohmann_json)
add_dependencies(cli_tests yonder)

add_test(NAME Scripts COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.py)
set_tests_properties(Scripts PROPERTIES TIMEOUT 180)
yonder_tests(tuning_tests tuning motion test_stage nlohmann_json::nlohmann_json)
yonder_tests(bots_tests bots bots)

yonder_tests(bench_tests bench bench)
add_dependencies(bench_tests yonder)

yonder_tests(api_tests api server sim)
# For the linter. tests/operations builds it as its users do, against an installation.
add_library(own_server OBJECT ${PROJECT_SOURCE_DIR}/examples/own-server/main.cpp)
target_link_libraries(own_server PRIVATE server)
yonder_warnings(own_server)
