# Builds taut from source along with the program, and links it statically.
cmake_minimum_required(VERSION 3.16)
project(courier LANGUAGES C)

add_subdirectory(../.. taut)

add_executable(courier courier.c)
target_link_libraries(courier PRIVATE taut::taut)
