add_library(tpe_simulation STATIC
  atomic_queue.cpp
  census.cpp
  monitor.cpp
  narration.cpp
  playback.cpp
  program.cpp
  refinement.cpp
  run.cpp
  sighting.cpp
  steering.cpp)
target_link_libraries(tpe_simulation PUBLIC tpe_sim_internals tpe_model tpe_reports)
