# Every dependency is a system package: tools/packages.txt lists them.

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(cpp-jwt CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(Protobuf MODULE REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
# libpqxx has no way to parse a URL or to ping a server, so those two calls go to libpq.
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(pqxx REQUIRED IMPORTED_TARGET libpqxx)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# For libraries that ship neither a CMake package nor a pkg-config file.
function(yonder_find_plain name header)
  if(TARGET plain::${name})
    return()
  endif()
  find_path(${name}_INCLUDE ${header} PATH_SUFFIXES recastnavigation REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(plain::${name} UNKNOWN IMPORTED)
  set_target_properties(plain::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE})
endfunction()

yonder_find_plain(csv csv.h)
yonder_find_plain(Detour DetourNavMesh.h)
yonder_find_plain(DetourCrowd DetourCrowd.h)
yonder_find_plain(Recast Recast.h)
