# tpe_add_output_test(<label> <source> <library>) builds a program, and adds the test
# <label>.<name>: the program exits with 0, and prints what expected/<name>.txt holds.
function(tpe_add_output_test label source library)
  cmake_path(GET source STEM name)
  cmake_path(REPLACE_FILENAME source expected/${name}.txt OUTPUT_VARIABLE expected)
  set(target ${label}_${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE ${library})
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${label})
  tpe_add_to_label(${target} ${label})
  add_test(NAME ${label}.${name}
           COMMAND bash -o pipefail -c [["$@" | diff -u "$0" -]] ${expected}
                   ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}>
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${label}.${name} PROPERTIES LABELS ${label} TIMEOUT 120)
endfunction()
