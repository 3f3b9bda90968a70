file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tpe_command ${sources})
set_target_properties(tpe_command PROPERTIES OUTPUT_NAME tpe)
target_compile_definitions(tpe_command PRIVATE TPE_VERSION="${PROJECT_VERSION}")
# The command's own files only parse arguments; CLI11 is slow to compile and to optimise.
target_compile_options(tpe_command PRIVATE -O0)
target_link_libraries(tpe_command PRIVATE tpe_conformance tpe_pool_commands CLI11::CLI11 fmt::fmt)
target_link_libraries(tpe_command PRIVATE tpe_prove_command tpe_race_command)
install(TARGETS tpe_command COMPONENT command EXCLUDE_FROM_ALL)

add_subdirectory(tests)
