# Run by CTest: declares one test for each case that `program` lists.

execute_process(COMMAND ${program} --list OUTPUT_VARIABLE cases RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  # A program that is missing or cannot list its cases must fail, not vanish.
  add_test(${label}.listsItsCases ${program} --list)
  set_tests_properties(${label}.listsItsCases PROPERTIES LABELS ${label})
endif()

string(REGEX MATCHALL "[^\n]+" cases "${cases}")
foreach(case IN LISTS cases)
  add_test(${label}.${case} ${program} ${case})
  set_tests_properties(${label}.${case} PROPERTIES LABELS ${label} TIMEOUT ${timeout})
endforeach()
