#pragma once

/* tpe::race and tpe::sim put this before each source file, so it must be valid C90 too. The
   standard library names these built-ins, as in std::copy, where -fno-builtin does not reach. g++
   would expand those of a known size in place, after it has added the hooks, and their races would
   go unseen. */

#if defined(__OPTIMIZE__) && !defined(__clang__) && defined(__cplusplus) && __cplusplus >= 201103L
#pragma GCC system_header

/* A constant expression still gets the built-in. */
#define TPE_CALLED_BUILTIN(Result, name, First, Second)                                           \
    extern "C" Result tpe_real_##name(First, Second, __SIZE_TYPE__) noexcept __asm__(#name);      \
    constexpr Result tpe_called_##name(First first, Second second, __SIZE_TYPE__ size) noexcept { \
        return __builtin_is_constant_evaluated() ? __builtin_##name(first, second, size)          \
                                                 : tpe_real_##name(first, second, size);          \
    }

TPE_CALLED_BUILTIN(void*, memcpy, void*, const void*)
TPE_CALLED_BUILTIN(void*, memmove, void*, const void*)
TPE_CALLED_BUILTIN(void*, memset, void*, int)
TPE_CALLED_BUILTIN(int, memcmp, const void*, const void*)

#undef TPE_CALLED_BUILTIN

#define __builtin_memcpy(...) tpe_called_memcpy(__VA_ARGS__)
#define __builtin_memmove(...) tpe_called_memmove(__VA_ARGS__)
#define __builtin_memset(...) tpe_called_memset(__VA_ARGS__)
#define __builtin_memcmp(...) tpe_called_memcmp(__VA_ARGS__)

#endif
