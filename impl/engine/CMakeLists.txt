file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tpe_engine STATIC EXCLUDE_FROM_ALL ${sources})
target_compile_features(tpe_engine PUBLIC cxx_std_20)
target_include_directories(tpe_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(tpe_engine PRIVATE -fno-semantic-interposition)
# Its small functions run at every step, and -O2 leaves them as calls.
target_compile_options(tpe_engine PRIVATE $<$<CONFIG:Release>:-O3>)
set_target_properties(tpe_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(TPE_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS tests/*.cpp)
  tpe_add_tests(engine_tests LABEL engine SOURCES ${tests} LINK tpe_engine)
endif()
