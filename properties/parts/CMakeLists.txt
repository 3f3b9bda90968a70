file(GLOB sources CONFIGURE_DEPENDS *.cpp future/*.cpp timers/*.cpp)
add_library(tpe_parts STATIC ${sources})
target_link_libraries(tpe_parts PUBLIC tpe_pool_checks tpe_future_model tpe_timers_model
                                PRIVATE fmt::fmt)
target_compile_options(tpe_parts PRIVATE -O1)

add_subdirectory(tests)
