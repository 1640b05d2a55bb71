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

yonder_tests(end_to_end_tests end_to_end
  client server_edge persistence test_stage nlohmann_json::nlohmann_json)
add_dependencies(end_to_end_tests yonder)

yonder_tests(prediction_tests prediction
  server_gateway client test_stage nlohmann_json::nlohmann_json)
add_dependencies(prediction_tests yonder)
