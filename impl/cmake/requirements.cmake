# Sets why_no_sim, why_no_hooks, why_no_race and why_no_gcc_plugin: a sentence for the user, or
# empty if all is there.

include(CheckCXXSymbolExists)
include(CheckIncludeFileCXX)

find_package(Boost QUIET CONFIG COMPONENTS context)
# libbacktrace comes with GCC on Debian and Ubuntu.
find_path(TPE_BACKTRACE_INCLUDE backtrace.h
          HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} PATH_SUFFIXES include)
# That of GCC 12 joins the address ranges of functions that touch, and then finds no line after one
# that another source file has too. This keeps them apart.
set(symbolizer_options -falign-functions=64)
# With the hooks, these functions are seen only if they are called, and by their own names.
set(seen_access_options -U_FORTIFY_SOURCE --include=tpe/detail/called_builtins.hpp)
foreach(function IN ITEMS memcpy memmove memset memcmp strcpy)
  list(APPEND seen_access_options -fno-builtin-${function})
endforeach()
# clang vectorises before it adds the hooks, and has none for more than 16 bytes.
list(APPEND seen_access_options -fno-tree-vectorize -fno-tree-slp-vectorize)
check_cxx_symbol_exists(_dl_find_object dlfcn.h TPE_HAS_GLIBC_2_35)
set(built_for "tpe is built for ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_SYSTEM_NAME}")

# Before 16, clang cannot compile libstdc++'s ranges and source_location.
set(why_not_this_compiler "")
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  set(why_not_this_compiler
      "It needs g++ or clang 16, and tpe is built with clang ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(why_no_sim "")
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(why_no_sim "It needs Linux, and ${built_for}.")
elseif(why_not_this_compiler)
  set(why_no_sim "${why_not_this_compiler}")
elseif(NOT TARGET Boost::context OR NOT TPE_BACKTRACE_INCLUDE)
  set(why_no_sim "It needs Boost.Context (Debian: libboost-context-dev) and GCC's libbacktrace.")
endif()

set(why_no_hooks "")
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  set(why_no_hooks "They need x86-64 or aarch64, and ${built_for}.")
elseif(NOT TPE_HAS_GLIBC_2_35 OR NOT TPE_HAS_LIBSTDCXX)
  set(why_no_hooks "They need glibc 2.35 and libstdc++.")
elseif("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}"
       MATCHES "-fsanitize=[a-z,]*(address|thread|memory|leak)")
  set(why_no_hooks "They exclude a sanitizer's runtime.")
endif()

set(why_no_race "")
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(why_no_race "It needs x86-64 Linux, and ${built_for}.")
elseif(why_not_this_compiler)
  set(why_no_race "${why_not_this_compiler}")
elseif(NOT TPE_HAS_LIBSTDCXX)
  set(why_no_race "It needs libstdc++, and tpe is built with another standard library.")
elseif(NOT TPE_BACKTRACE_INCLUDE)
  set(why_no_race "It needs GCC's libbacktrace when tpe is built.")
elseif(NOT TPE_RACE)
  set(why_no_race "tpe is built with TPE_RACE=OFF.")
endif()

# The headers are those of the compiler that will load the plugin.
set(gcc_plugin_folder "")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CROSSCOMPILING)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=plugin
                  OUTPUT_VARIABLE gcc_plugin_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
# Some compilers come with them, but without the headers of GMP that they include.
if(EXISTS "${gcc_plugin_folder}/include/gcc-plugin.h")
  check_include_file_cxx(gmp.h TPE_HAS_GMP)
endif()
set(why_no_gcc_plugin "")
if(NOT EXISTS "${gcc_plugin_folder}/include/gcc-plugin.h" OR NOT TPE_HAS_GMP)
  set(why_no_gcc_plugin
      "It needs g++, its headers for plugins, and gmp.h (Debian 12: gcc-12-plugin-dev).")
endif()
