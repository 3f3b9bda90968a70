add_library(tpe_trace STATIC EXCLUDE_FROM_ALL html.cpp page.cpp steps.cpp text.cpp trace.cpp)
target_compile_features(tpe_trace PUBLIC cxx_std_20)
target_include_directories(tpe_trace PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(tpe_trace PROPERTIES POSITION_INDEPENDENT_CODE ON)
# It runs once, after a check has ended.
target_compile_options(tpe_trace PRIVATE -O0)

if(TPE_TESTS)
  tpe_add_tests(trace_tests LABEL trace SOURCES tests/trace_test.cpp LINK tpe_trace)
endif()
