yonder_library(formats .
  PUBLIC sim
  PRIVATE yaml-cpp pugixml::pugixml plain::csv ZLIB::ZLIB PkgConfig::zstd absl::strings
          nlohmann_json::nlohmann_json)

set(starter_graph_file ${PROJECT_SOURCE_DIR}/worlds/vale/graphs/monster.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${starter_graph_file})
file(READ ${starter_graph_file} starter_graph)
configure_file(import/starter_graph.h.in generated/starter_graph.h @ONLY)
set_source_files_properties(import/import_tiled.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
