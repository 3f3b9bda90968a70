# Headers here are included from the project's root: "properties/command/command.hpp".
include_directories(${PROJECT_SOURCE_DIR})

add_executable(tpe_command command/ci_options.cpp command/main.cpp command/stop.cpp)
set_target_properties(tpe_command PROPERTIES OUTPUT_NAME tpe)
target_compile_definitions(tpe_command PRIVATE TPE_VERSION="${PROJECT_VERSION}")
# The command's own files only parse arguments and print; CLI11 is slow to optimise.
target_compile_options(tpe_command PRIVATE -O0)
target_link_libraries(tpe_command PRIVATE tpe_reports CLI11::CLI11 fmt::fmt)
install(TARGETS tpe_command COMPONENT command EXCLUDE_FROM_ALL)

add_subdirectory(reports)
add_subdirectory(simulation)
add_subdirectory(exploration)

# Each part adds its own commands to tpe_command.
add_subdirectory(model_commands)
add_subdirectory(explore_commands)
add_subdirectory(conformance)
add_subdirectory(framework)
add_subdirectory(fuzz)
add_subdirectory(gallery)
add_subdirectory(pace)
add_subdirectory(tests)
