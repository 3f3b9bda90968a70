# tpe::sim, with which a program is compiled with ThreadSanitizer's hooks, and
# tpe::sim_without_hooks, for a program under a real sanitizer. The simulator itself is the same in
# both, and has no hooks.

function(tpe_add_simulator_part target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_definitions(${target} PRIVATE TPE_SIMULATED)
  target_include_directories(${target} PRIVATE include ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_link_libraries(${target} PRIVATE Boost::context)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

function(tpe_add_simulator target)
  tpe_add_library(${target})
  string(REPLACE tpe_ "" name ${target})
  add_library(tpe::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_definitions(${target} PUBLIC TPE_SIMULATED)
  foreach(part IN ITEMS ${ARGN} tpe_sim_core tpe_engine tpe_trace tpe_symbolizer)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
  endforeach()
  target_link_libraries(${target} PRIVATE Boost::context backtrace)
  # A report names the library's function that the user called, so it must stay on the stack.
  target_compile_options(${target} PRIVATE -fno-optimize-sibling-calls)
  # A huge frame must touch its fiber's guard, and a report finds the user's lines in the debug
  # information. The project's own programs ask for that where they need it.
  target_compile_options(${target} INTERFACE -fstack-clash-protection $<INSTALL_INTERFACE:-g>
                                             $<$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>:-g>
                                             ${symbolizer_options})
endfunction()

file(GLOB core_sources CONFIGURE_DEPENDS sim/*.cpp)
list(FILTER core_sources EXCLUDE REGEX /without_hooks[.]cpp$)
tpe_add_simulator_part(tpe_sim_core ${core_sources})
target_compile_options(tpe_sim_core PRIVATE -fno-optimize-sibling-calls)
tpe_add_simulator_part(tpe_sim_no_hooks sim/without_hooks.cpp)
tpe_add_simulator(tpe_sim_without_hooks tpe_sim_no_hooks)

if(why_no_hooks)
  message(STATUS "tpe::sim is built without the hooks. ${why_no_hooks}")
  tpe_add_simulator(tpe_sim tpe_sim_no_hooks)
  return()
endif()

file(GLOB hook_sources CONFIGURE_DEPENDS sim/hooks/*.cpp)
tpe_add_simulator_part(tpe_sim_hooks ${hook_sources} instrumentation/hooks.cpp)
# The compiler adds calls to memcpy() after the link-time optimiser would have dropped ours.
target_compile_options(tpe_sim_hooks PRIVATE -fno-lto)
tpe_add_simulator(tpe_sim tpe_sim_hooks)

# Under -flto g++ adds no hooks, unless it links the sanitizer.
set(sim_hook_options ${seen_access_options} -fno-lto)
target_compile_options(tpe_sim PUBLIC -fsanitize=thread ${sim_hook_options}
                                      $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
# What is not inlined may be linked to a copy without the hooks. More only takes longer to build.
target_compile_options(tpe_sim PRIVATE -O1)
# One entry for each source is enough for clang-tidy.
set_target_properties(tpe_sim PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# A dependent's unoptimised build would make each check ten times slower again.
if(NOT PROJECT_IS_TOP_LEVEL)
  foreach(part IN ITEMS tpe_engine tpe_sim_core tpe_sim_hooks)
    target_compile_options(${part} PRIVATE $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-O2>)
  endforeach()
endif()
