cmake_minimum_required(VERSION 3.25)
project(Yonder VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/toolchain.cmake)
include(cmake/sanitizers.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(proto)
add_subdirectory(sim)
add_subdirectory(formats)
add_subdirectory(persistence)
add_subdirectory(server)
add_subdirectory(tools)
yonder_guide_fuzzers_through(formats sim_graph sim_state server_gateway)

# The container's build has only the sources, and copies the program itself.
if(EXISTS ${PROJECT_SOURCE_DIR}/docs)
  include(cmake/install.cmake)
endif()

option(YONDER_TESTS "Build the tests" ON)
if(YONDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
