add_library(tpe_exploration STATIC
  draft.cpp
  edge_cover.cpp
  failure_file.cpp
  follow_model.cpp
  generate.cpp
  report.cpp
  sample.cpp)
target_link_libraries(tpe_exploration PUBLIC tpe_simulation PRIVATE rapidcheck fmt::fmt)
set_source_files_properties(generate.cpp PROPERTIES COMPILE_OPTIONS -O1)
