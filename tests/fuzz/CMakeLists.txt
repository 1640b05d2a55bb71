yonder_library(fuzz_targets targets PUBLIC test_stage PRIVATE server_gateway proto_messages)
yonder_tests(fuzz_tests . fuzz_targets)

# Every build compiles it, and only one with libFuzzer can link it.
add_library(fuzzer_entry OBJECT program/entry.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzz_targets)
yonder_warnings(fuzzer_entry)
if(YONDER_SANITIZER STREQUAL "address")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
