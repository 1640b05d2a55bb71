# Gives the target Yonder::server. Its libraries are static, so it needs all that built them.
enable_language(C)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/YonderTargets.cmake)
