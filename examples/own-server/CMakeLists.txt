cmake_minimum_required(VERSION 3.25)
project(OwnServer LANGUAGES CXX)

find_package(Yonder 0.1 REQUIRED)
add_executable(own-server main.cpp)
target_link_libraries(own-server PRIVATE Yonder::server)
