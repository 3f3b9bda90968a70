# tpe::race: what a program gets besides the runtime. tpe-race.pc.in says the same to pkg-config.

add_library(tpe::race ALIAS tpe_race)

set(race_compile_options
    -g -DTPE_INSTRUMENTED ${native_flags}
    # A huge frame must touch the guard of its thread's stack.
    -fstack-clash-protection
    ${symbolizer_options}
    # Otherwise clang hands an atomic of 16 bytes to libatomic, which has no hooks.
    -mcx16
    # g++ would put off instrumenting until the link, which must not have -fsanitize=thread.
    -fno-lto
    ${seen_access_options})
# The runtime sees more of them than the simulator does.
foreach(function IN ITEMS bcmp bzero mempcpy stpcpy strncpy strcat strncat strcmp strncmp sprintf
                          snprintf vsprintf vsnprintf)
  list(APPEND race_compile_options -fno-builtin-${function})
endforeach()

# g++ warns that ThreadSanitizer knows no fences.
set(hook_options -fsanitize=thread $<$<COMPILE_LANG_AND_ID:C,GNU>:-Wno-tsan>
                 $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-tsan>)
target_compile_options(tpe_race INTERFACE
                       "$<$<COMPILE_LANGUAGE:C,CXX>:${race_compile_options};${hook_options}>")
target_include_directories(tpe_race INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# The runtime stands in for functions of the C and C++ libraries, so it comes first in any case.
target_link_options(tpe_race INTERFACE
  -fno-sanitize=thread -pthread LINKER:-z,now
  "LINKER:--push-state,--no-as-needed,$<TARGET_FILE:$<TARGET_NAME:tpe_race>>,--pop-state")

# A program that uses tpe::tpe too takes the library from here, by its inline namespace. It is named
# as a file, so that a C program needs no C++ compiler to link.
tpe_add_native_library(tpe_instrumented STATIC)
target_sources(tpe_instrumented PRIVATE race/instrumented/string.cpp)
set_source_files_properties(race/instrumented/string.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(tpe_instrumented PRIVATE ${race_compile_options} ${hook_options} -O1)
set_target_properties(tpe_instrumented PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(tpe_race INTERFACE $<TARGET_FILE:$<TARGET_NAME:tpe_instrumented>>)
add_dependencies(tpe_race tpe_instrumented)

include(${CMAKE_CURRENT_LIST_DIR}/tpe_add_race_test.cmake)
