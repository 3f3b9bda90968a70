file(GLOB logic CONFIGURE_DEPENDS logic/*.cpp)
add_library(tpe_logic STATIC ${logic})
target_link_libraries(tpe_logic PUBLIC tpe_model)

# The search's own actions, compiled a second time.
file(GLOB actions CONFIGURE_DEPENDS ../pool/actions/*.cpp ../pool/step_builder.cpp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp invariant/*.cpp symbolic/*.cpp)
add_library(tpe_proof STATIC ${actions} ${sources})
target_compile_definitions(tpe_proof PRIVATE TPE_MODEL_SYMBOLIC)
target_link_libraries(tpe_proof PUBLIC tpe_logic)
target_compile_options(tpe_proof PRIVATE -O0)

# It reads the search's own states, whose names the symbolic twins would hide.
file(GLOB audit CONFIGURE_DEPENDS audit/*.cpp)
add_library(tpe_proof_audit STATIC ${audit})
target_link_libraries(tpe_proof_audit PUBLIC tpe_proof)
