# A library, because test programs are not optimised.
yonder_library(test_cluster simulation
  PUBLIC server_participant client test_memory test_support
  PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog)

add_executable(simulate-cluster program/main.cpp)
target_link_libraries(simulate-cluster PRIVATE test_cluster CLI11::CLI11 spdlog::spdlog)
set_target_properties(simulate-cluster PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
yonder_warnings(simulate-cluster)

yonder_tests(cluster_tests . test_cluster spdlog::spdlog)
add_dependencies(cluster_tests simulate-cluster)
