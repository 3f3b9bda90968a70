function(tpe_add_race_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_LINK} tpe::race)
  target_compile_options(${target} PRIVATE -O0 -UNDEBUG)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

file(GLOB cases CONFIGURE_DEPENDS cases/*.cpp)
tpe_add_race_program(race_cases SOURCES ${cases} LINK atomic)
# An optimiser would expand many of these calls in place.
set_source_files_properties(cases/extents.cpp PROPERTIES COMPILE_OPTIONS -O2)
tpe_add_race_program(race_tally SOURCES programs/tally.cpp)
tpe_add_race_program(race_two_units SOURCES programs/two_units/main.cpp programs/two_units/other.cpp)
set_target_properties(race_two_units PROPERTIES UNITY_BUILD OFF)
tpe_add_race_program(race_with_pool SOURCES programs/with_pool.cpp LINK tpe::tpe)
tpe_add_race_program(race_with_cppunit SOURCES programs/with_cppunit.cpp LINK tpe_testing)

find_package(GTest QUIET)
if(TARGET GTest::gtest_main)
  tpe_add_race_program(race_with_googletest SOURCES programs/with_googletest.cpp
                       LINK GTest::gtest_main)
endif()
find_package(Catch2 QUIET)
if(TARGET Catch2::Catch2WithMain)
  tpe_add_race_program(race_with_catch2 SOURCES programs/with_catch2.cpp
                       LINK Catch2::Catch2WithMain)
endif()

tpe_discover_cases(race_cases LABEL race TIMEOUT 300 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-cases
                   $<TARGET_FILE:tpe_command> $<TARGET_FILE:race_cases>)
tpe_add_command_tests(command.sh LABEL race)
if(TPE_INSTALL)
  tpe_add_command_tests(packaging.sh LABEL race TIMEOUT 900)
endif()
tpe_add_tests(race_report_tests LABEL race SOURCES report_test.cpp LINK tpe_race_report)
