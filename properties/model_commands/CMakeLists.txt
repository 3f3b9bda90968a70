target_sources(tpe_command PRIVATE commands.cpp check_scenarios.cpp export_tla.cpp sweep_scenarios.cpp)
target_link_libraries(tpe_command PRIVATE tpe_model)

tpe_add_tests(model_command_tests LABEL model SOURCES command_test.cpp LINK tpe_scenario)
target_compile_definitions(model_command_tests PRIVATE TPE_COMMAND="$<TARGET_FILE:tpe_command>")
add_dependencies(model_command_tests tpe_command)

add_test(NAME model.Tlc.agreesWithItsRecordWithoutRunningTlc
         COMMAND ${PROJECT_SOURCE_DIR}/model/tla/run-tlc --recorded)
set_tests_properties(model.Tlc.agreesWithItsRecordWithoutRunningTlc PROPERTIES
                     LABELS model ENVIRONMENT TPE=$<TARGET_FILE:tpe_command>)
