# The plugin that completes GCC's hooks. A program gets it by way of a spec file, so that any other
# compiler can still use what is installed.

add_library(tpe_gcc_plugin MODULE plugin.cpp)
target_compile_features(tpe_gcc_plugin PRIVATE cxx_std_20)
target_include_directories(tpe_gcc_plugin SYSTEM PRIVATE ${gcc_plugin_folder}/include)
# It runs inside the compiler, whatever a project that fetches tpe builds its own code with.
target_compile_options(tpe_gcc_plugin PRIVATE -fno-rtti -fvisibility=default -fno-sanitize=all)
target_link_options(tpe_gcc_plugin PRIVATE -fno-sanitize=all LINKER:-z,undefs)
set_target_properties(tpe_gcc_plugin PROPERTIES
  PREFIX ""
  DEBUG_POSTFIX ""
  OUTPUT_NAME tpe-hooks
  # The expression keeps a generator from adding a folder for each configuration.
  LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}>
  UNITY_BUILD OFF)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT TPE_INSTALL)
  set_target_properties(tpe_gcc_plugin PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
string(REGEX MATCH [0-9]+ major ${CMAKE_CXX_COMPILER_VERSION})
math(EXPR major_before "${major} - 1")
file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/plugin.cpp plugin_hash)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS plugin.cpp)
configure_file(tpe-hooks.specs.in tpe-hooks.specs @ONLY)

# Ninja would compile a program while a library that it depends on is still being built.
add_custom_target(tpe_gcc_plugin_is_built)
add_dependencies(tpe_gcc_plugin_is_built tpe_gcc_plugin)

include(GNUInstallDirs)
if(TPE_INSTALL)
  install(TARGETS tpe_gcc_plugin DESTINATION ${CMAKE_INSTALL_LIBDIR}/tpe)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tpe-hooks.specs DESTINATION ${CMAKE_INSTALL_LIBDIR}/tpe)
endif()

function(options_for_folder options folder)
  # The last is for clang, and for its tools on a build by g++.
  set(${options} -B${folder}/ -specs=${folder}/tpe-hooks.specs -Wno-unused-command-line-argument
      PARENT_SCOPE)
endfunction()

options_for_folder(cflags "\${libdir}/tpe")
options_for_folder(built ${CMAKE_CURRENT_BINARY_DIR})
options_for_folder(installed $<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/tpe)
set(is_gcc $<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>)
set(gcc_plugin_cflags ${cflags} PARENT_SCOPE)
set(gcc_plugin_options "$<${is_gcc}:$<BUILD_INTERFACE:${built}>$<INSTALL_INTERFACE:${installed}>>"
    PARENT_SCOPE)
