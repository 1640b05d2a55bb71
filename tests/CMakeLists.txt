find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

yonder_library(test_support support PUBLIC sim_core)
# On these files alone, so that ccache shares the rest between clones.
set_source_files_properties(support/files.cpp support/process.cpp PROPERTIES COMPILE_DEFINITIONS
  "YONDER_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";YONDER_PROGRAM=\"${PROJECT_BINARY_DIR}/bin/yonder\"")
yonder_library(test_stage stage PUBLIC formats test_support)

add_subdirectory(sim)
add_subdirectory(formats)
add_subdirectory(persistence)
add_subdirectory(server)
add_subdirectory(tools)
add_subdirectory(cluster)
add_subdirectory(fuzz)

yonder_library(test_live live
  PUBLIC bots server_edge persistence test_support nlohmann_json::nlohmann_json GTest::gtest)
add_dependencies(test_live yonder)
yonder_tests(end_to_end_tests end_to_end test_live test_stage)
yonder_tests(chaos_tests chaos test_live)
add_executable(time_cluster timing/time_cluster.cpp)
target_link_libraries(time_cluster PRIVATE test_live)
yonder_warnings(time_cluster)
add_executable(time_floods timing/time_floods.cpp)
target_link_libraries(time_floods PRIVATE test_live proto_services)
yonder_warnings(time_floods)

yonder_tests(prediction_tests prediction
  server_gateway client test_stage nlohmann_json::nlohmann_json)
add_dependencies(prediction_tests yonder)

# Other people's clients against the real server. Debian's packages are for its own Python.
foreach(suite browsers console every_rpc examples limits mystery)
  add_test(NAME Web.${suite}
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/web/${suite}_test.py -v)
  set_tests_properties(Web.${suite} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/examples/python")
endforeach()
set_tests_properties(Web.mystery PROPERTIES TIMEOUT 900 PROCESSORS 2)

# The console's tests. A browser and a server keep two cores busy.
foreach(suite unit access inspector play quests society space)
  add_test(NAME Console.${suite} COMMAND node scripts/run.js test ${suite}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/console)
  set_tests_properties(Console.${suite} PROPERTIES TIMEOUT 600 PROCESSORS 2
    ENVIRONMENT "YONDER_PROGRAM=${PROJECT_BINARY_DIR}/bin/yonder")
endforeach()
