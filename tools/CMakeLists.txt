yonder_library(client client PUBLIC sim_core proto_messages PRIVATE proto_services)
yonder_library(bots bots PUBLIC client PRIVATE absl::strings)
yonder_library(calibration calibration PUBLIC sim)
yonder_library(chronicle chronicle PUBLIC sim)
yonder_library(tuning tuning PUBLIC sim PRIVATE chronicle)
yonder_library(motion motion PUBLIC tuning PRIVATE chronicle nlohmann_json::nlohmann_json)
add_subdirectory(bench)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(yonder ${commands})
target_include_directories(yonder PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(yonder PRIVATE
  formats server_logging server_node bench bots calibration chronicle motion proto_services
  CLI11::CLI11 pugixml::pugixml nlohmann_json::nlohmann_json spdlog::spdlog yaml-cpp)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS YONDER_VERSION="${PROJECT_VERSION}")
set_target_properties(yonder PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
yonder_warnings(yonder)
