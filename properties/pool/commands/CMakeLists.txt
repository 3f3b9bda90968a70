file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tpe_pool_commands STATIC ${sources})
target_link_libraries(tpe_pool_commands PUBLIC tpe_parts tpe_pool_checks tpe_reports PRIVATE fmt::fmt)
# They only put results into words, and JSON is slow to compile.
target_compile_options(tpe_pool_commands PRIVATE -O0)
