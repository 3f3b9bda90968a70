# Chooses what tpe::tpe stands on: src/native/linux, or else src/native/portable.

include(CheckCXXSourceCompiles)

option(TPE_PORTABLE "Build tpe::tpe on the standard library alone, even where there is a futex" OFF)

# Android has a futex, but no pthread_cancel.
check_cxx_source_compiles([[
  #include <linux/futex.h>
  #include <pthread.h>
  #include <sys/syscall.h>
  int main() { return SYS_futex + FUTEX_WAIT_BITSET_PRIVATE + PTHREAD_CANCEL_DISABLE; }
]] TPE_HAS_FUTEX)

if(TPE_HAS_FUTEX AND NOT TPE_PORTABLE)
  set(native_system linux)
  set(native_definitions "")
else()
  message(STATUS "tpe::tpe is built on the portable platform")
  set(native_system portable)
  set(native_definitions TPE_PORTABLE)
endif()
list(TRANSFORM native_definitions PREPEND -D OUTPUT_VARIABLE native_flags)
