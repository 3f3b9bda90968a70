target_sources(tpe_command PRIVATE commands.cpp check_scenarios.cpp)
target_link_libraries(tpe_command PRIVATE tpe_model)
