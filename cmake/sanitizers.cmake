# What the presets of CMakePresets.json turn on.

set(YONDER_SANITIZER "" CACHE STRING "address (with undefined behaviour) or thread; needs clang")

if(YONDER_SANITIZER STREQUAL "address")
  set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
  # An index past the size of a vector can still be inside its block, where ASan sees nothing.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
elseif(YONDER_SANITIZER STREQUAL "thread")
  set(sanitize -fsanitize=thread)
elseif(YONDER_SANITIZER)
  message(FATAL_ERROR "YONDER_SANITIZER is '${YONDER_SANITIZER}'; it can be address or thread")
endif()

if(YONDER_SANITIZER)
  add_compile_options(${sanitize} -O1 -fno-omit-frame-pointer)
  add_link_options(${sanitize})
endif()

# Lets a fuzzer see which branches of these libraries an input takes, and what it was compared with.
function(yonder_guide_fuzzers_through)
  if(YONDER_SANITIZER STREQUAL "address")
    foreach(library ${ARGN})
      target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
  endif()
endfunction()
