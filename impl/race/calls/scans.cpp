// The C library's functions that read a string until they find something. What lies beyond that is
// not theirs, so another thread may write it.

#include <cstddef>

#include "impl/race/calls/call.hpp"
#include "impl/race/calls/strings.hpp"

namespace tpe::race {
namespace {

// Through the `size` bytes that were found, or else the whole string.
char* noteSearch(std::uintptr_t caller, const char* text, char* found, std::size_t size = 1) {
    if (found == nullptr) {
        noteString(caller, text);
    } else {
        noteBytes(caller, text, static_cast<std::size_t>(found - text) + size, false);
    }
    return found;
}

std::size_t noteSpan(std::uintptr_t caller, const char* text, const char* set, std::size_t length) {
    noteString(caller, set);
    noteBytes(caller, text, length + 1, false);
    return length;
}

// The character after the number is read too.
template <class Number, class... Base>
Number convert(std::uintptr_t caller, Number (*real)(const char*, char**, Base...),
               const char* text, char** end, Base... base) {
    // A base that is refused leaves the end as it was.
    char* reached = nullptr;
    const Number number = real(text, &reached, base...);
    if (reached == nullptr) {
        return number;
    }
    noteSearch(caller, text, reached);
    if (end != nullptr) {
        noteBytes(caller, static_cast<const void*>(end), sizeof(*end), true);
        *end = reached;
    }
    return number;
}

}  // namespace

TPE_INTERPOSE(void*, memchr, const void* bytes, int wanted, std::size_t size) {
    void* const found = TPE_REAL(memchr)(bytes, wanted, size);
    const std::size_t seen = found != nullptr ? addressOf(found) - addressOf(bytes) + 1 : size;
    noteBytes(TPE_RETURN_ADDRESS, bytes, seen, false);
    return found;
}

TPE_INTERPOSE(char*, strchr, const char* text, int wanted) {
    return noteSearch(TPE_RETURN_ADDRESS, text, TPE_REAL(strchr)(text, wanted));
}

TPE_INTERPOSE(char*, strrchr, const char* text, int wanted) {
    noteString(TPE_RETURN_ADDRESS, text);
    return TPE_REAL(strrchr)(text, wanted);
}

TPE_INTERPOSE(char*, strstr, const char* text, const char* wanted) {
    noteString(TPE_RETURN_ADDRESS, wanted);
    return noteSearch(TPE_RETURN_ADDRESS, text, TPE_REAL(strstr)(text, wanted), lengthOf(wanted));
}

TPE_INTERPOSE(char*, strpbrk, const char* text, const char* set) {
    noteString(TPE_RETURN_ADDRESS, set);
    return noteSearch(TPE_RETURN_ADDRESS, text, TPE_REAL(strpbrk)(text, set));
}

TPE_INTERPOSE(std::size_t, strspn, const char* text, const char* set) {
    return noteSpan(TPE_RETURN_ADDRESS, text, set, TPE_REAL(strspn)(text, set));
}

TPE_INTERPOSE(std::size_t, strcspn, const char* text, const char* set) {
    return noteSpan(TPE_RETURN_ADDRESS, text, set, TPE_REAL(strcspn)(text, set));
}

// From glibc 2.38 on, its headers give C++ and C23 the second name.
#define TPE_INTERPOSE_INTEGER(Integer, name)                                            \
    TPE_INTERPOSE(Integer, name, const char* text, char** end, int base) {              \
        return convert(TPE_RETURN_ADDRESS, TPE_REAL(name), text, end, base);            \
    }                                                                                   \
    TPE_INTERPOSE(Integer, __isoc23_##name, const char* text, char** end, int base) {   \
        return convert(TPE_RETURN_ADDRESS, TPE_REAL(__isoc23_##name), text, end, base); \
    }

// NOLINTBEGIN(bugprone-reserved-identifier)
TPE_INTERPOSE_INTEGER(long, strtol)
TPE_INTERPOSE_INTEGER(long long, strtoll)
TPE_INTERPOSE_INTEGER(unsigned long, strtoul)
TPE_INTERPOSE_INTEGER(unsigned long long, strtoull)
// NOLINTEND(bugprone-reserved-identifier)

#undef TPE_INTERPOSE_INTEGER

TPE_INTERPOSE(float, strtof, const char* text, char** end) {
    return convert(TPE_RETURN_ADDRESS, TPE_REAL(strtof), text, end);
}

TPE_INTERPOSE(double, strtod, const char* text, char** end) {
    return convert(TPE_RETURN_ADDRESS, TPE_REAL(strtod), text, end);
}

TPE_INTERPOSE(int, atoi, const char* text) {
    return static_cast<int>(convert(TPE_RETURN_ADDRESS, TPE_REAL(strtol), text, nullptr, 10));
}

TPE_INTERPOSE(long, atol, const char* text) {
    return convert(TPE_RETURN_ADDRESS, TPE_REAL(strtol), text, nullptr, 10);
}

TPE_INTERPOSE(long long, atoll, const char* text) {
    return convert(TPE_RETURN_ADDRESS, TPE_REAL(strtoll), text, nullptr, 10);
}

TPE_INTERPOSE(double, atof, const char* text) {
    return convert(TPE_RETURN_ADDRESS, TPE_REAL(strtod), text, nullptr);
}

}  // namespace tpe::race
