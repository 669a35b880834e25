# Finds an installed taut, and links the shared library.
cmake_minimum_required(VERSION 3.16)
project(dungeon LANGUAGES CXX)

find_package(taut 0.1 REQUIRED)

add_executable(dungeon dungeon.cpp)
target_compile_features(dungeon PRIVATE cxx_std_17)
target_link_libraries(dungeon PRIVATE taut::shared)
