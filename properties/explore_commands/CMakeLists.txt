target_sources(tpe_command PRIVATE commands.cpp print_report.cpp requests.cpp)
target_link_libraries(tpe_command PRIVATE tpe_exploration)
