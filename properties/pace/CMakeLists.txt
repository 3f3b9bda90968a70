add_executable(pace_simulated pace.cpp)
target_link_libraries(pace_simulated PRIVATE tpe_sim)

add_executable(pace_native pace.cpp)
target_link_libraries(pace_native PRIVATE tpe)

set_target_properties(pace_simulated pace_native PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
