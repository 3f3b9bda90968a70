add_library(tpe_scenario STATIC
  scenario/json_file.cpp
  scenario/kind.cpp
  scenario/property.cpp
  scenario/read_file.cpp
  scenario/read_scenario.cpp
  scenario/scenario.cpp
  scenario/script.cpp
  scenario/spelling.cpp
  scenario/write_scenario.cpp)
target_include_directories(tpe_scenario PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(tpe_scenario PUBLIC nlohmann_json::nlohmann_json PRIVATE fmt::fmt)
# Its inputs are small, and JSON is slow to optimise.
target_compile_options(tpe_scenario PRIVATE -O0)

# `tpe tla` carries the specification, so that it works away from this folder.
file(GLOB module_files CONFIGURE_DEPENDS tla/*.tla)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${module_files})
set(modules "")
foreach(file IN LISTS module_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND modules "{\"${name}\", R\"tla(${text})tla\"},\n")
endforeach()
configure_file(tla/specification_modules.cpp.in specification_modules.cpp @ONLY)

# What runs once, to put a result into words, is not worth optimising.
add_library(tpe_model_text STATIC
  part/check.cpp
  pool/describe.cpp
  pool/known_faults.cpp
  pool/trace.cpp
  result/traced_check.cpp
  tla/tlc_configuration.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/specification_modules.cpp)
target_link_libraries(tpe_model_text PRIVATE tpe_model fmt::fmt)
target_compile_options(tpe_model_text PRIVATE -O0)

add_library(tpe_model STATIC
  checker/cycles.cpp
  checker/deadline.cpp
  checker/graph.cpp
  checker/resources.cpp
  checker/search.cpp
  pool/actions/add_worker.cpp
  pool/actions/calls.cpp
  pool/actions/close.cpp
  pool/actions/execute.cpp
  pool/actions/interrupts.cpp
  pool/actions/resize.cpp
  pool/actions/termination.cpp
  pool/actions/worker.cpp
  pool/callers.cpp
  pool/check.cpp
  pool/model.cpp
  pool/properties.cpp
  pool/search/codec.cpp
  pool/search/partial_order.cpp
  pool/search/pool_system.cpp
  pool/search/symmetry.cpp
  pool/situations.cpp
  pool/state_graph.cpp
  pool/step_builder.cpp
  sweep/small_scenarios.cpp
  sweep/sweep.cpp
  tla/graph_listing.cpp)
target_link_libraries(tpe_model PUBLIC tpe_scenario tpe_trace tpe_model_text
                                PRIVATE fmt::fmt Threads::Threads)
# Of each template the linker keeps the first copy, and an unoptimised one halves the checker's speed.
target_link_options(tpe_model INTERFACE
                    LINKER:--whole-archive,$<TARGET_FILE:tpe_model>,--no-whole-archive)

tpe_add_tests(model_tests LABEL model LINK tpe_model SOURCES
  tests/checker_test.cpp
  tests/diagnosis_test.cpp
  tests/model_test.cpp
  tests/partial_order_test.cpp
  tests/resources_test.cpp
  tests/scenario_test.cpp
  tests/verdict_test.cpp)

add_subdirectory(findings)
add_subdirectory(proof)
add_subdirectory(future)
add_subdirectory(timers)
