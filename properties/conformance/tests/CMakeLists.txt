tpe_add_tests(conformance_tests LABEL conformance
  SOURCES
    adapters_test.cpp
    case_file_test.cpp
    misbehaviour_test.cpp
    oracle_test.cpp
    reports_test.cpp
    run_command.cpp
  LINK tpe_conformance)
target_compile_definitions(conformance_tests PRIVATE TPE_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(conformance_tests tpe_command)
