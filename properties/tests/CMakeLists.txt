tpe_add_tests(simulator_tests LABEL simulator
              SOURCES race_detector_test.cpp search_test.cpp simulator_test.cpp sync_test.cpp
              LINK tpe_sim_internals)
tpe_add_tests(native_sync_tests LABEL unit SOURCES sync_test.cpp LINK tpe)

# The same cases under AddressSanitizer, which has to follow each switch of stacks.
tpe_add_tests(simulator_tests_asan LABEL asan SOURCES simulator_test.cpp LINK tpe_sim_internals)
target_compile_options(simulator_tests_asan PRIVATE -fsanitize=address)
target_link_options(simulator_tests_asan PRIVATE -fsanitize=address)
set_target_properties(simulator_tests_asan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

tpe_add_tests(exploration_tests LABEL properties
              SOURCES exploration_test.cpp generation_test.cpp LINK tpe_exploration)

function(expect_run name status output)
  add_test(NAME command.${name}
           COMMAND ${CMAKE_COMMAND} -DTPE=$<TARGET_FILE:tpe_command> "-DARGUMENTS=${ARGN}"
                   -DSTATUS=${status} -DOUTPUT=${output}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_run.cmake)
  set_tests_properties(command.${name} PROPERTIES LABELS command)
endfunction()

set(stranded ${PROJECT_SOURCE_DIR}/model/scenarios/stranded-task.json)
set(small ${PROJECT_SOURCE_DIR}/model/scenarios/last-worker-retires.json)

expect_run(exploreSaysThatItSamples 0 "a sample of 50 schedules" explore --schedules 50 ${stranded})
expect_run(exploreSavesAFailure 1 "tpe replay saved/stranded-task.jdk.NoLostTask.failure.json"
           explore --semantics JDK --save-to saved ${stranded})
expect_run(replayRepeatsIt 1 "AddWorkerFailedDecrement.*NoLostTask is violated"
           replay saved/stranded-task.jdk.NoLostTask.failure.json)
set_tests_properties(command.exploreSavesAFailure PROPERTIES FIXTURES_SETUP savedFailure)
set_tests_properties(command.replayRepeatsIt PROPERTIES FIXTURES_REQUIRED savedFailure)
expect_run(exploreCoversEdges 0 "\"edges\": 2862, \"edgesCovered\": 2862"
           explore --edges --json ${small})
expect_run(exploreIsInconclusiveAtALimit 3 "inconclusive" explore --edges --max-states 9 ${small})
expect_run(exploreGoesOnAfterABadFile 2 "missing.json.*holds"
           explore --schedules 1 missing.json ${small})
expect_run(exploreRefusesTwoModes 2 "excludes" explore --edges --schedules 5 ${small})
expect_run(replayRefusesAScenario 2 "no saved failure" replay ${small})
expect_run(generateShowsTheShrunkProgram 1 "Shrunk to this scenario"
           generate --semantics jdk --no-faults --no-save)

# `make mutants` takes too long for every change, but its patches must not fall behind the code.
file(GLOB mutants CONFIGURE_DEPENDS ../mutants/patches/*.patch)
foreach(mutant IN LISTS mutants)
  get_filename_component(name ${mutant} NAME_WE)
  add_test(NAME mutants.${name}.applies WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND patch -p1 --dry-run --forward --batch --fuzz=0 --input=${mutant})
  set_tests_properties(mutants.${name}.applies PROPERTIES LABELS mutants)
endforeach()

foreach(check junit shards timeBudget interrupt tracePage conformancePage installedCommand
              helpHasExamples)
  add_test(NAME command.${check}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ci_checks ${check} ${PROJECT_BINARY_DIR})
  set_tests_properties(command.${check} PROPERTIES LABELS command TIMEOUT 300)
endforeach()
