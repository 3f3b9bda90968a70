# A way to declare a test program.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE -O2)
# Paths in messages are relative to the project, so that checkouts share a compiler cache.
add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)

add_library(tpe_testing STATIC ${PROJECT_SOURCE_DIR}/.dev/testing/test_main.cpp)
target_include_directories(tpe_testing PUBLIC ${PROJECT_SOURCE_DIR}/.dev)
target_compile_definitions(tpe_testing INTERFACE TPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(tpe_cppunit_stand_in OBJECT EXCLUDE_FROM_ALL
            ${PROJECT_SOURCE_DIR}/.dev/testing/run_with_stand_in.cpp)
target_include_directories(tpe_cppunit_stand_in PRIVATE ${PROJECT_SOURCE_DIR}/.dev)
target_compile_definitions(tpe_cppunit_stand_in PUBLIC TPE_CPPUNIT_STAND_IN)

# A system's CppUnit is built for libstdc++, and its interface is full of std::string.
if(TPE_HAS_LIBSTDCXX)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(CppUnit REQUIRED IMPORTED_TARGET cppunit)
  target_sources(tpe_testing PRIVATE ${PROJECT_SOURCE_DIR}/.dev/testing/run_with_cppunit.cpp)
  target_link_libraries(tpe_testing PUBLIC PkgConfig::CppUnit)
else()
  target_link_libraries(tpe_testing PUBLIC tpe_cppunit_stand_in)
endif()

# The target <label>_programs builds the programs of a label.
function(tpe_add_to_label target label)
  if(NOT TARGET ${label}_programs)
    add_custom_target(${label}_programs)
  endif()
  add_dependencies(${label}_programs ${target})
endfunction()

# tpe_add_tests(<target> LABEL <label> SOURCES <file>... [LINK <library>...] [TIMEOUT <seconds>])
# builds a CppUnit program. CTest sees each case as <label>.<Suite>.<case>.
function(tpe_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL;TIMEOUT" "SOURCES;LINK")
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT 300)
  endif()
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE tpe_testing ${arg_LINK})
  # Compiling the cases takes far longer than running them.
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  tpe_add_to_label(${target} ${arg_LABEL})
  tpe_discover_cases(${target} LABEL ${arg_LABEL} TIMEOUT ${arg_TIMEOUT}
                     COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}>)
endfunction()

# tpe_discover_cases(<name> LABEL <label> TIMEOUT <seconds> COMMAND <word>...) adds a test for each
# case that the command prints when it is given --list, and runs when it is given the case.
function(tpe_discover_cases name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL;TIMEOUT" "COMMAND")
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}_cases.cmake)
  file(GENERATE OUTPUT ${script} CONTENT
"set(program [[${arg_COMMAND}]])
set(label ${arg_LABEL})
set(timeout ${arg_TIMEOUT})
include([[${PROJECT_SOURCE_DIR}/.dev/cmake/discover_cases.cmake]])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()
