file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tpe_prove_command STATIC ${sources})
target_link_libraries(tpe_prove_command PUBLIC tpe_proof tpe_reports PRIVATE tpe_conformance)
# It spends its time waiting for Z3.
target_compile_options(tpe_prove_command PRIVATE -O0)

tpe_add_tests(proof_tests LABEL proof TIMEOUT 1800 LINK tpe_prove_command tpe_proof_audit
              SOURCES tests/audit_test.cpp tests/rows_test.cpp)
tpe_add_command_tests(tests/prove.sh LABEL command)
