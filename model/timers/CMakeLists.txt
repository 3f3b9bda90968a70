# What runs once, to read a scenario or to put a result into words, is not worth optimising.
add_library(tpe_timers_text STATIC describe.cpp read_scenario.cpp write_scenario.cpp)
target_link_libraries(tpe_timers_text PRIVATE tpe_timers_model fmt::fmt)
target_compile_options(tpe_timers_text PRIVATE -O0)

add_library(tpe_timers_model STATIC
  actions/cancel.cpp
  actions/on_shutdown.cpp
  actions/run.cpp
  actions/schedule.cpp
  inheritance.cpp
  model.cpp
  packed_model.cpp
  properties.cpp
  step_builder.cpp)
target_link_libraries(tpe_timers_model PUBLIC tpe_model tpe_timers_text)
