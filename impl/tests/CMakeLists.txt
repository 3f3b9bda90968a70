file(GLOB unit_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp queue_contract/*.cpp)

function(tpe_add_unit_tests target label library)
  tpe_add_tests(${target} LABEL ${label} SOURCES ${unit_sources} LINK ${library} TIMEOUT 120)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

tpe_add_unit_tests(tpe_unit_tests unit tpe)
tpe_add_unit_tests(tpe_unit_tests_asan asan tpe_asan)
set_target_properties(tpe_unit_tests_asan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
# Parsing is a third of its compile time. clang-tidy could not read this header, but never sees it.
target_precompile_headers(tpe_unit_tests_asan PRIVATE support/pools.hpp <tpe/tpe.hpp>)

# What happens at exit needs a process of its own.
foreach(program static_pool exit_from_task)
  tpe_add_output_test(asan programs/${program}.cpp tpe_asan)
  add_dependencies(tpe_unit_tests_asan asan_${program})
endforeach()

add_subdirectory(packaging)
