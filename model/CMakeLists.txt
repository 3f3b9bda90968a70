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

add_library(tpe_model STATIC
  checker/cycles.cpp
  checker/graph.cpp
  checker/limits.cpp
  checker/search.cpp
  pool/actions/add_worker.cpp
  pool/actions/execute.cpp
  pool/actions/interrupts.cpp
  pool/actions/resize.cpp
  pool/actions/termination.cpp
  pool/actions/worker.cpp
  pool/check.cpp
  pool/model.cpp
  pool/properties.cpp
  pool/search/codec.cpp
  pool/search/partial_order.cpp
  pool/search/pool_system.cpp
  pool/search/symmetry.cpp
  pool/state_graph.cpp
  pool/story.cpp
  pool/turn.cpp)
target_link_libraries(tpe_model PUBLIC tpe_scenario PRIVATE fmt::fmt Threads::Threads)
set_source_files_properties(pool/story.cpp PROPERTIES COMPILE_OPTIONS -O0)

tpe_add_tests(scenario_tests LABEL model SOURCES tests/scenario_test.cpp LINK tpe_scenario)
