tpe_add_tests(native_sync_tests LABEL unit SOURCES sync_test.cpp LINK tpe)
target_include_directories(native_sync_tests PRIVATE ${PROJECT_SOURCE_DIR})

if(NOT TARGET tpe_sim)
  return()
endif()

tpe_add_tests(simulator_tests LABEL simulator
              SOURCES failure_test.cpp liveness_test.cpp primitives_test.cpp race_detector_test.cpp
                      released_schedules_test.cpp report_test.cpp search_test.cpp simulator_test.cpp
                      sync_test.cpp
              LINK tpe_sim_internals)
target_compile_options(simulator_tests PRIVATE -g1)
if(TARGET tpe_sim_hooks)
  tpe_add_tests(simulator_tests_hooks LABEL simulator
                SOURCES optimised_test.cpp std_calls_test.cpp std_memory_test.cpp LINK tpe_sim)
  set_source_files_properties(optimised_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
  target_include_directories(simulator_tests_hooks PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(simulator_tests_hooks PRIVATE -g1)
endif()

if(NOT TPE_HARNESS)
  return()
endif()

# The same cases under AddressSanitizer, which has to follow each switch of stacks.
tpe_add_tests(simulator_tests_asan LABEL asan SOURCES simulator_test.cpp LINK tpe_sim_internals)
target_compile_options(simulator_tests_asan PRIVATE -fsanitize=address -g1)
target_link_options(simulator_tests_asan PRIVATE -fsanitize=address)
set_target_properties(simulator_tests_asan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# ThreadSanitizer may need address randomisation off to start, so its cases cannot be listed.
add_executable(simulator_tests_tsan tsan_test.cpp)
target_link_libraries(simulator_tests_tsan PRIVATE tpe_testing tpe_sim_internals)
target_compile_options(simulator_tests_tsan PRIVATE -O0 -fsanitize=thread)
target_link_options(simulator_tests_tsan PRIVATE -fsanitize=thread)
set_target_properties(simulator_tests_tsan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME simulator.underThreadSanitizer
         COMMAND sh -c [[if setarch -R true; then exec setarch -R "$0"; fi; exec "$0"]]
                 $<TARGET_FILE:simulator_tests_tsan>)
set_tests_properties(simulator.underThreadSanitizer PROPERTIES LABELS simulator TIMEOUT 300)
