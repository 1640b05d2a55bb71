yonder_library(bench . PUBLIC formats persistence
  PRIVATE client server_link nlohmann_json::nlohmann_json plain::DetourCrowd plain::Detour)

file(READ brain.yaml brain_tree)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS brain.yaml)
configure_file(brain_tree.h.in brain_tree.h @ONLY)
foreach(script call_for_help greeting mayday)
  set(file ${PROJECT_SOURCE_DIR}/worlds/belt/scenarios/${script}.lua)
  file(READ ${file} ${script})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(scripts.h.in bench_scripts.h @ONLY)
target_include_directories(bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

yonder_list_as_literals(marches_files ${CMAKE_CURRENT_SOURCE_DIR}/marches)
configure_file(marches_files.h.in marches_files.h @ONLY)

# For serving/.
target_link_libraries(bench PRIVATE bots proto_services server_edge server_shard)
