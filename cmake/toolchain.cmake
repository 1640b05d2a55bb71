set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Line tables are enough for a stack trace, and halve the time that full debug information takes.
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2 -g1)
endif()

# A fused multiply-add rounds differently, which would change a sector's hash between machines.
add_compile_options(-ffp-contract=off)

# Most of a source's time goes on headers, which a batch reads once. The price is that the sources
# of a library may not give one private name two meanings.
option(CMAKE_UNITY_BUILD "Compile a target's sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
# A batch includes its sources by absolute path, which __FILE__ would carry into ccache's keys.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With relative paths in its keys, the cache serves every clone of the project.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()
