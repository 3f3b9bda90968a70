cmake_minimum_required(VERSION 3.22)
project(tpe VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Java's ThreadPoolExecutor, ported step for step to C++20")

option(TPE_HARNESS "Build the tests, the checkers and the tpe command" ${PROJECT_IS_TOP_LEVEL})
option(TPE_TESTS "Build the libraries' own tests, even without the harness" OFF)
if(TPE_HARNESS)
  set(TPE_TESTS ON)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  endif()

  # A warning of a compiler that CI does not run must not stop somebody's build.
  set(compiler_is_tested OFF)
  if("${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 16)[.]")
    set(compiler_is_tested ON)
  endif()
  option(TPE_WERROR "Treat warnings as errors" ${compiler_is_tested})
  if(TPE_WERROR)
    add_compile_options(-Werror)
  endif()

  find_program(TPE_CCACHE ccache)
  if(TPE_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${TPE_CCACHE})
  endif()
endif()

include(impl/cmake/platform.cmake)
include(impl/cmake/standard_library.cmake)
include(impl/cmake/unity.cmake)

if(TPE_TESTS)
  enable_testing()
  include(.dev/cmake/tests.cmake)
endif()
if(TPE_HARNESS)
  include(.dev/cmake/harness.cmake)
endif()

add_subdirectory(impl)

if(TPE_HARNESS)
  add_subdirectory(model)
  add_subdirectory(properties)
  add_subdirectory(stress)
  add_subdirectory(.dev/tests)
  add_subdirectory(docs/tests)

  # What `make verify` runs.
  add_custom_target(tpe_verified DEPENDS tpe_command tpe_stress tpe_component_properties
                    tpe_platform_properties
                    tpe_unit_tests tpe_unit_tests_asan native_sync_tests simulator_tests_asan)
endif()
