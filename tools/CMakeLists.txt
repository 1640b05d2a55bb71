yonder_library(client client PUBLIC sim_core proto_messages PRIVATE proto_services)
yonder_library(bots bots PUBLIC client PRIVATE absl::strings)
yonder_library(calibration calibration PUBLIC sim)
yonder_library(chronicle chronicle PUBLIC sim)
yonder_library(tuning tuning PUBLIC sim PRIVATE chronicle)
yonder_library(motion motion PUBLIC tuning PRIVATE chronicle nlohmann_json::nlohmann_json)
add_subdirectory(bench)

yonder_library(cli cli PRIVATE
  formats server_logging server_node bench bots calibration chronicle motion proto_services
  CLI11::CLI11 pugixml::pugixml nlohmann_json::nlohmann_json spdlog::spdlog yaml-cpp)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS YONDER_VERSION="${PROJECT_VERSION}")

yonder_library(server api PRIVATE cli sim absl::synchronization)
target_include_directories(server PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api> $<INSTALL_INTERFACE:include>)
target_compile_features(server INTERFACE cxx_std_20)
# So that a leaf rounds alike on every machine, as the rest of a sector does.
target_compile_options(server INTERFACE -ffp-contract=off)

add_executable(yonder main.cpp)
target_link_libraries(yonder PRIVATE server)
set_target_properties(yonder PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
yonder_warnings(yonder)
