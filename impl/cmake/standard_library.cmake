# Which standard library this is, and what it takes to get std::stop_token and std::jthread from it.

include(CheckCXXSourceCompiles)
include(CheckCXXSymbolExists)

function(tpe_check_stop_token result)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_REQUIRED_FLAGS ${ARGN})
  check_cxx_source_compiles([[
    #include <version>
    #ifndef __cpp_lib_jthread
    #error
    #endif
    int main() {}
  ]] ${result})
endfunction()

check_cxx_symbol_exists(__GLIBCXX__ cstddef TPE_HAS_LIBSTDCXX)

set(standard_library_flags "")
tpe_check_stop_token(TPE_HAS_STOP_TOKEN)
if(NOT TPE_HAS_STOP_TOKEN)
  # libc++ has them behind this option until version 20.
  set(standard_library_flags -fexperimental-library)
  tpe_check_stop_token(TPE_HAS_EXPERIMENTAL_STOP_TOKEN ${standard_library_flags})
  if(NOT TPE_HAS_EXPERIMENTAL_STOP_TOKEN)
    message(FATAL_ERROR "tpe needs std::stop_token and std::jthread, which this standard library "
                        "lacks. libstdc++ 12 and libc++ 19 have them.")
  endif()
  add_compile_options(${standard_library_flags})
endif()
