yonder_library(persistence .
  PUBLIC sim_state
  PRIVATE PkgConfig::pqxx PkgConfig::pq nlohmann_json::nlohmann_json)

# The migrations are built into the program, as string literals in order of name.
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migrations})
set(literals "")
foreach(migration IN LISTS migrations)
  cmake_path(GET migration STEM name)
  file(READ ${migration} sql)
  string(APPEND literals "{\"${name}\", R\"migration(${sql})migration\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/migrations.inc CONTENT "@literals@" @ONLY)
target_include_directories(persistence PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
