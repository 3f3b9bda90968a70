# A user's project in C. It fetches tpe if it is given its folder, and else finds an installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)
enable_testing()

if(TPE_FOLDER)
  include(FetchContent)
  FetchContent_Declare(tpe SOURCE_DIR ${TPE_FOLDER})
  FetchContent_MakeAvailable(tpe)
else()
  find_package(tpe REQUIRED COMPONENTS race)
endif()

add_executable(counter counter.c)
target_link_libraries(counter PRIVATE tpe::race)
tpe_add_race_test(NAME right COMMAND counter SCHEDULES 100)
tpe_add_race_test(NAME wrong COMMAND counter wrong)
set_tests_properties(right wrong PROPERTIES ENVIRONMENT OF_THE_USER=1)

add_executable(last_use last_use.c)
target_link_libraries(last_use PRIVATE tpe::race)
tpe_add_race_test(NAME lastUse COMMAND last_use)

add_executable(not_linked counter.c)
tpe_add_race_test(NAME notLinked COMMAND not_linked)

if(PROGRAMS)
  enable_language(CXX)
  add_executable(with_pool ${PROGRAMS}/with_pool.cpp)
  target_link_libraries(with_pool PRIVATE tpe::tpe tpe::race)
  tpe_add_race_test(NAME rightWithPool COMMAND with_pool SCHEDULES 100)

  add_executable(tally ${PROGRAMS}/tally.cpp)
  target_link_libraries(tally PRIVATE tpe::race)
  set_target_properties(tally PROPERTIES CXX_STANDARD 11 INTERPROCEDURAL_OPTIMIZATION ON)
  tpe_add_race_test(NAME wrongTally COMMAND tally)
  tpe_add_race_test(NAME rightTally COMMAND tally SUPPRESSIONS tally.supp SCHEDULES 20)
endif()
