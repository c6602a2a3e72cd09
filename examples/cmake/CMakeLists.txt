# The archive example under CMake. Only the archive's member needs Stack<char, 100>.
cmake_minimum_required(VERSION 3.21)
project(Mirror CXX)
find_package(SconsInst REQUIRED)

add_library(reverse STATIC ../archive/reverse.cpp)
add_executable(mirror ../archive/main.cpp)
target_link_libraries(mirror reverse)
scons_inst(mirror PATH ../archive)
