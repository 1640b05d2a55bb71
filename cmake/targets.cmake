# One folder is one library, and one folder of tests is one program.

option(YONDER_WERROR "Treat warnings as errors" OFF)

function(yonder_warnings target)
  # Designated initialisers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    # g++ takes the sources of a batch for headers.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    $<$<BOOL:${YONDER_WERROR}>:-Werror>)
endfunction()

# yonder_library(NAME FOLDER [PUBLIC libraries...] [PRIVATE libraries...])
function(yonder_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 link "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
  yonder_warnings(${name})
endfunction()

# Sets VARIABLE to a C++ list with the name and the text of each file in FOLDER.
function(yonder_list_as_literals variable folder)
  file(GLOB_RECURSE names RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*)
  set(literals "")
  foreach(name ${names})
    file(READ ${folder}/${name} text)
    string(APPEND literals "    {\"${name}\", R\"content(${text})content\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
  endforeach()
  set(${variable} "${literals}" PARENT_SCOPE)
endfunction()

# yonder_tests(NAME FOLDER libraries...)
function(yonder_tests name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} test_support GTest::gmock_main rapidcheck)
  yonder_warnings(${name})
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE -O0)
  # A property test must fail the same way twice; run its program directly for fresh seeds.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST
    PROPERTIES TIMEOUT 180 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()
