# A user's project. It fetches tpe if it is given a URL, and else looks for an installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(TPE_URL)
  include(FetchContent)
  FetchContent_Declare(tpe GIT_REPOSITORY ${TPE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(tpe)
else()
  find_package(tpe ${TPE_VERSION} REQUIRED ${TPE_COMPONENTS})
endif()

option(NATIVE "Build the program that links tpe::tpe" ON)
if(NATIVE)
  add_executable(native native.cpp)
  target_link_libraries(native PRIVATE tpe::tpe ${ALSO_LINKED})
endif()

if(sim IN_LIST TPE_COMPONENTS)
  add_executable(simulated simulated.cpp)
  target_link_libraries(simulated PRIVATE tpe::sim)

  add_executable(sanitized EXCLUDE_FROM_ALL simulated.cpp)
  target_link_libraries(sanitized PRIVATE tpe::sim_without_hooks)
  target_compile_options(sanitized PRIVATE -fsanitize=address)
  target_link_options(sanitized PRIVATE -fsanitize=address -no-pie)
endif()

if(TEST_FRAMEWORKS)
  find_package(GTest REQUIRED)
  add_executable(in_googletest in_googletest.cpp)
  target_link_libraries(in_googletest PRIVATE tpe::sim GTest::gtest_main)

  find_package(Catch2 REQUIRED)
  add_executable(in_catch2 in_catch2.cpp)
  target_link_libraries(in_catch2 PRIVATE tpe::sim Catch2::Catch2WithMain)
endif()
