add_custom_target(tpe_examples)

file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(example IN LISTS examples)
  tpe_add_output_test(examples ${example} tpe::tpe)
  cmake_path(GET example STEM name)
  add_dependencies(tpe_examples examples_${name})
endforeach()
