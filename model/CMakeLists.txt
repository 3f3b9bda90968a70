add_library(tpe_scenario STATIC
  scenario/json_file.cpp
  scenario/property.cpp
  scenario/read_scenario.cpp
  scenario/spelling.cpp
  scenario/write_scenario.cpp)
target_include_directories(tpe_scenario PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(tpe_scenario PUBLIC nlohmann_json::nlohmann_json PRIVATE fmt::fmt)
# Its inputs are small, and JSON is slow to optimise.
target_compile_options(tpe_scenario PRIVATE -O0)

tpe_add_tests(scenario_tests LABEL model SOURCES tests/scenario_test.cpp LINK tpe_scenario)
