add_subdirectory(race)
add_subdirectory(simulator)

# The peers' packages are needed for nothing else, so `make verify` does without them.
find_package(Boost QUIET CONFIG COMPONENTS thread)
find_package(TBB QUIET)
find_path(TPE_MOODYCAMEL_INCLUDE blockingconcurrentqueue.h
          PATH_SUFFIXES concurrentqueue concurrentqueue/moodycamel)
if(NOT TARGET Boost::thread OR NOT TBB_FOUND OR NOT TPE_MOODYCAMEL_INCLUDE)
  message(STATUS "Leaving out tpe-bench, for want of Boost.Thread, oneTBB or concurrentqueue")
  return()
endif()

add_executable(tpe_bench
  boost_thread_contender.cpp conditions.cpp instruments.cpp jdk_contender.cpp main.cpp
  peer_contenders.cpp plot_file.cpp report.cpp rounds.cpp tpe_contender.cpp workload.cpp)
set_target_properties(tpe_bench PROPERTIES OUTPUT_NAME tpe-bench)
set_source_files_properties(main.cpp plot_file.cpp report.cpp PROPERTIES COMPILE_OPTIONS -O0)
# A change to the library then compiles no peer again.
set_source_files_properties(tpe_contender.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# So that clang-tidy finds this folder's options for it.
set_source_files_properties(boost_thread_contender.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(tpe_bench SYSTEM PRIVATE ${TPE_MOODYCAMEL_INCLUDE})
target_compile_definitions(tpe_bench PRIVATE BOOST_THREAD_VERSION=5
  JDK_CONTENDER_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/JdkContender.java")
target_link_libraries(tpe_bench PRIVATE
  tpe tpe_stress_command Boost::thread nlohmann_json::nlohmann_json TBB::tbb)

tpe_add_command_tests(tests/command.sh LABEL bench TIMEOUT 600)
