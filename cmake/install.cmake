# Two components, each a Debian package: "server" runs worlds, and "dev" builds a server of one's own.
include(CMakePackageConfigHelpers)

# The program looks for the console at ../share, so these folders are fixed.
install(TARGETS yonder DESTINATION bin COMPONENT server)
install(CODE "execute_process(COMMAND \"${PROJECT_SOURCE_DIR}/tools/build-console\"
  \"${PROJECT_BINARY_DIR}/share/yonder/console\" COMMAND_ERROR_IS_FATAL ANY)" COMPONENT server)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/yonder/console worlds proto tools/editor
  DESTINATION share/yonder COMPONENT server PATTERN ".*" EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/yonder COMPONENT server)
install(FILES README.md DESTINATION share/doc/yonder COMPONENT server)

set(libraries "")
foreach(folder proto sim formats persistence server server/link tools tools/bench)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(APPEND libraries ${targets})
endforeach()
list(REMOVE_ITEM libraries yonder proto_python)
install(TARGETS ${libraries} EXPORT YonderTargets DESTINATION lib/yonder COMPONENT dev)
install(EXPORT YonderTargets NAMESPACE Yonder:: DESTINATION lib/cmake/Yonder COMPONENT dev)
write_basic_package_version_file(YonderConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/YonderConfig.cmake cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/YonderConfigVersion.cmake DESTINATION lib/cmake/Yonder COMPONENT dev)
install(DIRECTORY tools/api/yonder DESTINATION include COMPONENT dev)
install(DIRECTORY examples/own-server DESTINATION share/yonder/examples COMPONENT dev)

file(STRINGS tools/packages.txt needed REGEX "^build (lib|.*-dev$|protobuf|pkg-config|cmake|g[+][+]|ninja)")
list(TRANSFORM needed REPLACE "^build " "")
list(JOIN needed ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Yonder project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "An authoritative MMO world server")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_SERVER_PACKAGE_NAME yonder)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "The program, its console, example worlds and the manual.")
set(CPACK_DEBIAN_SERVER_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS postgresql)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME yonder-dev)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The libraries for a server with facts and leaves of its own.")
include(CPack)
