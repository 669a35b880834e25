# Tests an installed taut. .ci/c builds this and runs each program under valgrind.
cmake_minimum_required(VERSION 3.16)
project(taut_tests LANGUAGES C CXX)

find_package(taut REQUIRED)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -pedantic -Werror)
link_libraries(taut::taut)
include_directories(.)

add_executable(bad_input bad_input.c)
add_executable(worlds worlds.cpp)
add_executable(grids grids.cpp)
target_compile_options(grids PRIVATE -fno-exceptions)
add_executable(conformance conformance.cpp)
target_compile_definitions(conformance PRIVATE
  CASES="${PROJECT_SOURCE_DIR}/../../../conformance/cases.txt")

# Calls every function in the header that returns a status, with nothing but NULL and 0.
file(READ "${TAUT_INCLUDE_DIR}/taut.h" header)
string(REGEX MATCHALL "\ntaut_status taut_[a-z_]+\\([^)]*\\)" declarations "${header}")
list(LENGTH declarations count)
if(count LESS 90)
  message(FATAL_ERROR "Only ${count} functions were found in taut.h")
endif()
foreach(declaration IN LISTS declarations)
  string(REGEX REPLACE "\ntaut_status " "" call "${declaration}")
  string(REGEX REPLACE "struct (taut_point|taut_cell) [a-z_]+" "(\\1){0}" call "${call}")
  string(REGEX REPLACE "[a-z_0-9 ]+[ *]+[a-z_]+([,)])" "0\\1" call "${call}")
  string(APPEND calls "INVALID(${call}, \"is NULL\");\n")
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/nulls.c" "#include \"check.h\"\nint main(void) {\n${calls}}\n")
add_executable(nulls "${PROJECT_BINARY_DIR}/nulls.c")

# Each program in the manual.
file(READ ../../../docs/c.md manual)
foreach(language c cpp)
  string(REGEX MATCH "```${language}\n([^`]+)```" found "${manual}")
  file(WRITE "${PROJECT_BINARY_DIR}/manual.${language}" "${CMAKE_MATCH_1}")
  add_executable(manual_${language} "${PROJECT_BINARY_DIR}/manual.${language}")
endforeach()
