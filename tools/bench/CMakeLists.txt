yonder_library(bench . PUBLIC formats)

file(READ brain.yaml brain_tree)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS brain.yaml)
configure_file(brain_tree.h.in brain_tree.h @ONLY)
target_include_directories(bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
