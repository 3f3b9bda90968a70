tpe_add_tests(tpe_framework_properties LABEL framework
  SOURCES program.cpp history.cpp linearizable.cpp queue_run.cpp
          linearizable_test.cpp queue_properties.cpp future_properties.cpp timer_properties.cpp
  LINK tpe_sim_internals rapidcheck)
