option(TPE_INSTALL "Install the libraries, their headers and package files" ${PROJECT_IS_TOP_LEVEL})
option(TPE_RACE "Build tpe::race, where the system allows" ON)

find_package(Threads REQUIRED)
include(cmake/tpe_left_out.cmake)

# Sources that are written over the seam, and so serve both platforms.
file(GLOB seam_sources CONFIGURE_DEPENDS
     src/futures/*.cpp src/pool/*.cpp src/queues/*.cpp src/scheduled/*.cpp src/threads/*.cpp)
file(GLOB native_sources CONFIGURE_DEPENDS src/native/*.cpp src/native/${native_system}/*.cpp)

function(tpe_add_library target)
  add_library(${target} ${ARGN} ${seam_sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE src)
  target_link_libraries(${target} PUBLIC Threads::Threads)
  target_compile_options(${target} INTERFACE ${standard_library_flags})
  # Otherwise position-independent code inlines none of the library's own calls.
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  # Templates in the headers use the internals, so any minor version may change the ABI.
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    DEFINE_SYMBOL ""
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # A project that depends on tpe builds only what it links.
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT TPE_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

function(tpe_add_native_library target)
  tpe_add_library(${target} ${ARGN} ${native_sources})
  target_compile_definitions(${target} PUBLIC ${native_definitions})
endfunction()

tpe_add_native_library(tpe)
add_library(tpe::tpe ALIAS tpe)

add_subdirectory(trace)
add_subdirectory(engine)

# tpe::tpe needs no other package, so the others are left out where they cannot be built.
include(cmake/requirements.cmake)
if(TPE_BACKTRACE_INCLUDE)
  add_subdirectory(instrumentation)
  add_subdirectory(race/report)
endif()
if(why_no_race)
  message(STATUS "tpe::race is left out. ${why_no_race}")
  tpe_left_out(race "${why_no_race}")
else()
  add_subdirectory(race)
endif()
if(NOT why_no_sim)
  include(sim/libraries.cmake)
elseif(TPE_HARNESS)
  message(FATAL_ERROR "The harness needs tpe::sim. ${why_no_sim}")
else()
  message(STATUS "tpe::sim is left out. ${why_no_sim}")
  tpe_left_out(sim "${why_no_sim}")
endif()

if(TARGET tpe_race)
  include(cmake/race.cmake)
endif()

set(targets_with_hooks "")
if(TARGET tpe_race)
  list(APPEND targets_with_hooks tpe_race)
endif()
if(TARGET tpe_sim_hooks)
  list(APPEND targets_with_hooks tpe_sim)
endif()
if(targets_with_hooks AND why_no_gcc_plugin)
  message(STATUS "The plugin is left out by which g++ shows races on structs that are passed or "
                 "returned by value. ${why_no_gcc_plugin}")
elseif(targets_with_hooks)
  add_subdirectory(instrumentation/gcc_plugin)
  foreach(target IN LISTS targets_with_hooks)
    target_compile_options(${target} INTERFACE "${gcc_plugin_options}")
    add_dependencies(${target} tpe_gcc_plugin_is_built)
  endforeach()
endif()

if(TPE_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
  endif()
endif()

if(TPE_HARNESS)
  # The native library under a sanitizer. Whatever links it is built the same way.
  function(tpe_add_sanitized_library target sanitizers)
    tpe_add_native_library(${target})
    target_compile_options(${target} PUBLIC -fsanitize=${sanitizers} -fno-sanitize-recover=all -g1
                                     PRIVATE -O1)
    target_link_options(${target} PUBLIC -fsanitize=${sanitizers})
    # One entry for each source is enough for clang-tidy.
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endfunction()

  tpe_add_sanitized_library(tpe_asan address,undefined)
  tpe_add_sanitized_library(tpe_tsan thread)
  # With 32 bits of address randomisation, a position-independent program can land on ASan's heap.
  target_link_options(tpe_asan INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie>)
endif()

if(TPE_TESTS AND TARGET tpe_sim)
  # The simulated platform with the library's private headers, for checkers that look inside.
  # They need no hooks, and are faster without.
  add_library(tpe_sim_internals INTERFACE)
  target_include_directories(tpe_sim_internals INTERFACE src ${PROJECT_SOURCE_DIR})
  target_link_libraries(tpe_sim_internals INTERFACE tpe_sim_without_hooks Boost::context)
endif()

if(TPE_TESTS)
  include(cmake/output_test.cmake)
  add_subdirectory(examples)
  if(TPE_HARNESS AND TARGET tpe_race)
    add_subdirectory(race/tests)
  endif()
  add_subdirectory(sim/tests)
  add_subdirectory(tests)
endif()
