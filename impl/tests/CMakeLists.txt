file(GLOB unit_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp queue_contract/*.cpp)

function(tpe_add_unit_tests target label library)
  tpe_add_tests(${target} LABEL ${label} SOURCES ${unit_sources} LINK ${library} TIMEOUT 120)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  tpe_split_units(${target} "queue|deque|task|invoke|submit")
endfunction()

tpe_add_unit_tests(tpe_unit_tests unit tpe)

# It exports one symbol, so that the loader can really unload it.
add_library(tpe_test_plugin MODULE programs/plugin.cpp)
target_link_libraries(tpe_test_plugin PRIVATE tpe)
target_compile_options(tpe_test_plugin PRIVATE -O0)
target_link_options(tpe_test_plugin PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/programs/plugin.map)

# Apart from the rest, which replace operator new.
if(native_system STREQUAL linux)
  tpe_add_tests(tpe_slab_tests LABEL unit LINK tpe TIMEOUT 120
                SOURCES slab/slab_test.cpp support/system.cpp)
  target_include_directories(tpe_slab_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(tpe_slab_tests PRIVATE PLUGIN="$<TARGET_FILE:tpe_test_plugin>")
  add_dependencies(tpe_slab_tests tpe_test_plugin)
  add_dependencies(tpe_unit_tests tpe_slab_tests)
endif()

# What happens at exit needs a process of its own.
set(exit_programs static_pool exit_from_task exit_from_task_on_main exit_beside_waiting_pool)

if(NOT TPE_HARNESS)
  foreach(program IN LISTS exit_programs)
    tpe_add_output_test(unit programs/${program}.cpp tpe)
  endforeach()
  return()
endif()

tpe_add_unit_tests(tpe_unit_tests_asan asan tpe_asan)
set_target_properties(tpe_unit_tests_asan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Apart from the rest, since Asio takes long to compile.
tpe_add_tests(tpe_asio_tests LABEL asan LINK tpe_asan TIMEOUT 120
              SOURCES asio/asio_test.cpp support/assertions.cpp support/pools.cpp support/waiting.cpp)
target_include_directories(tpe_asio_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
add_dependencies(tpe_unit_tests_asan tpe_asio_tests)

foreach(program IN LISTS exit_programs)
  tpe_add_output_test(asan programs/${program}.cpp tpe_asan)
  add_dependencies(tpe_unit_tests_asan asan_${program})
endforeach()

# LeakSanitizer sees what the plugin leaves behind.
tpe_add_output_test(asan programs/plugin_host.cpp Threads::Threads)
target_compile_definitions(asan_plugin_host PRIVATE PLUGIN="$<TARGET_FILE:tpe_test_plugin>")
target_link_options(asan_plugin_host PRIVATE -fsanitize=leak -no-pie)
add_dependencies(asan_plugin_host tpe_test_plugin)
add_dependencies(tpe_unit_tests_asan asan_plugin_host)

tpe_add_output_test(asan programs/freed_future.cpp tpe)
target_link_options(asan_freed_future PRIVATE -fsanitize=address -no-pie)
add_dependencies(tpe_unit_tests_asan asan_freed_future)

add_subdirectory(packaging)
