# Builds taut with Cargo, and offers it as taut::taut (static) and taut::shared.
cmake_minimum_required(VERSION 3.16)
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(taut VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(TAUT_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT TAUT_CARGO)
  message(FATAL_ERROR "Building taut needs Rust. Install it, or set TAUT_CARGO to cargo's path.")
endif()
set(TAUT_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds taut")

set(TAUT_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")
set(TAUT_LIBRARY_DIR "${TAUT_CARGO_TARGET_DIR}/release")
set(TAUT_RUNTIME_DIR "${TAUT_LIBRARY_DIR}")
include(cmake/taut-targets.cmake)

if(NOT WIN32)
  set(built "${TAUT_LIBRARY_DIR}/libtaut_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(name_with_version
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}" "${_taut_shared}"
    COMMAND "${CMAKE_COMMAND}" -E remove "${built}")
endif()

# Cargo knows best whether anything changed, so it is always asked.
add_custom_target(taut_cargo ALL
  COMMAND "${TAUT_CARGO}" build --release --package taut-c --target-dir "${TAUT_CARGO_TARGET_DIR}"
  ${name_with_version}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS ${TAUT_LIBRARIES} ${TAUT_RUNTIME}
  USES_TERMINAL VERBATIM)
add_dependencies(taut::taut taut_cargo)
add_dependencies(taut::shared taut_cargo)

# A project that adds this directory does not want taut in its own installation.
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/taut")
  configure_package_config_file(cmake/taut-config.cmake.in taut-config.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
  write_basic_package_version_file(taut-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(DIRECTORY include/ TYPE INCLUDE)
  install(FILES ${TAUT_LIBRARIES} TYPE LIB)
  install(FILES ${TAUT_RUNTIME} TYPE BIN)
  install(FILES
    cmake/taut-targets.cmake
    "${PROJECT_BINARY_DIR}/taut-config.cmake"
    "${PROJECT_BINARY_DIR}/taut-config-version.cmake"
    DESTINATION "${package_dir}")
endif()
