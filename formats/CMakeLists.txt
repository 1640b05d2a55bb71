yonder_library(formats .
  PUBLIC sim
  PRIVATE yaml-cpp pugixml::pugixml plain::csv ZLIB::ZLIB PkgConfig::zstd absl::strings
          nlohmann_json::nlohmann_json)

yonder_list_as_literals(starter_files ${PROJECT_SOURCE_DIR}/worlds/starter)
configure_file(import/starter_files.h.in generated/starter_files.h @ONLY)
set_source_files_properties(import/starter.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
