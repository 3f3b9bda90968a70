// The C library's functions on bytes and strings, whose accesses no hook sees.

#include "impl/race/calls/strings.hpp"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <functional>

#include "impl/race/calls/call.hpp"

namespace tpe::race {
namespace {

void noteCopy(std::uintptr_t caller, void* to, const void* from, std::size_t size) {
    noteBytes(caller, from, size, false);
    noteBytes(caller, to, size, true);
}

bool areSameLetter(char left, char right) {
    return std::tolower(static_cast<unsigned char>(left)) ==
           std::tolower(static_cast<unsigned char>(right));
}

// Up to the first difference, or to the end of both strings.
template <class Equal = std::equal_to<>>
void noteComparison(std::uintptr_t caller, const char* left, const char* right, std::size_t most,
                    Equal areEqual = {}) {
    if (!isInProgram()) {
        return;
    }
    std::size_t same = 0;
    while (same < most && areEqual(left[same], right[same]) && left[same] != '\0') {
        ++same;
    }
    noteBytes(caller, left, std::min(same + 1, most), false);
    noteBytes(caller, right, std::min(same + 1, most), false);
}

}  // namespace

void noteBytes(std::uintptr_t caller, const void* bytes, std::size_t size, bool isWrite) {
    // A size that the program has got wrong must crash it, and not exhaust the runtime.
    constexpr std::size_t mostBytesChecked = 64 * megabyte;
    if (isInProgram()) {
        Call(caller).access(bytes, std::min(size, mostBytesChecked), isWrite);
    }
}

// clang's hooks, and the forms of _FORTIFY_SOURCE, stand beside each.
#define TPE_INTERPOSE_COPY(name)                                                                 \
    TPE_INTERPOSE(void*, name, void* to, const void* from, std::size_t size) {                   \
        noteCopy(TPE_RETURN_ADDRESS, to, from, size);                                            \
        return TPE_REAL(name)(to, from, size);                                                   \
    }                                                                                            \
    TPE_INTERPOSE(void*, __tsan_##name, void* to, const void* from, std::size_t size) {          \
        noteCopy(TPE_RETURN_ADDRESS, to, from, size);                                            \
        return TPE_REAL(name)(to, from, size);                                                   \
    }                                                                                            \
    TPE_INTERPOSE(void*, __##name##_chk, void* to, const void* from, std::size_t size,           \
                  std::size_t room) {                                                            \
        noteCopy(TPE_RETURN_ADDRESS, to, from, size);                                            \
        return realFunction<interposed___##name##_chk>("__" #name "_chk")(to, from, size, room); \
    }

// NOLINTBEGIN(bugprone-reserved-identifier)

TPE_INTERPOSE_COPY(memcpy)
TPE_INTERPOSE_COPY(memmove)

TPE_INTERPOSE(void*, memset, void* bytes, int value, std::size_t size) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, true);
    return TPE_REAL(memset)(bytes, value, size);
}

TPE_INTERPOSE(void*, __tsan_memset, void* bytes, int value, std::size_t size) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, true);
    return TPE_REAL(memset)(bytes, value, size);
}

TPE_INTERPOSE(void*, __memset_chk, void* bytes, int value, std::size_t size, std::size_t room) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, true);
    return TPE_REAL(__memset_chk)(bytes, value, size, room);
}

// NOLINTEND(bugprone-reserved-identifier)

#undef TPE_INTERPOSE_COPY

TPE_INTERPOSE(void*, mempcpy, void* to, const void* from, std::size_t size) {
    noteCopy(TPE_RETURN_ADDRESS, to, from, size);
    return TPE_REAL(mempcpy)(to, from, size);
}

TPE_INTERPOSE(void, bzero, void* bytes, std::size_t size) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, true);
    TPE_REAL(bzero)(bytes, size);
}

TPE_INTERPOSE(int, memcmp, const void* left, const void* right, std::size_t size) {
    noteBytes(TPE_RETURN_ADDRESS, left, size, false);
    noteBytes(TPE_RETURN_ADDRESS, right, size, false);
    return TPE_REAL(memcmp)(left, right, size);
}

TPE_INTERPOSE(int, bcmp, const void* left, const void* right, std::size_t size) {
    noteBytes(TPE_RETURN_ADDRESS, left, size, false);
    noteBytes(TPE_RETURN_ADDRESS, right, size, false);
    return TPE_REAL(memcmp)(left, right, size);
}

TPE_INTERPOSE(std::size_t, strlen, const char* text) {
    const std::size_t length = TPE_REAL(strlen)(text);
    noteBytes(TPE_RETURN_ADDRESS, text, length + 1, false);
    return length;
}

std::size_t lengthOf(const char* text) {
    return TPE_REAL(strlen)(text);
}

TPE_INTERPOSE(std::size_t, strnlen, const char* text, std::size_t most) {
    const std::size_t length = TPE_REAL(strnlen)(text, most);
    noteBytes(TPE_RETURN_ADDRESS, text, std::min(length + 1, most), false);
    return length;
}

void noteString(std::uintptr_t caller, const char* text, std::size_t most) {
    if (isInProgram() && text != nullptr) {
        const std::size_t length = TPE_REAL(strnlen)(text, most);
        noteBytes(caller, text, std::min(length + 1, most), false);
    }
}

TPE_INTERPOSE(int, strcmp, const char* left, const char* right) {
    noteComparison(TPE_RETURN_ADDRESS, left, right, anyLength);
    return TPE_REAL(strcmp)(left, right);
}

TPE_INTERPOSE(int, strncmp, const char* left, const char* right, std::size_t most) {
    noteComparison(TPE_RETURN_ADDRESS, left, right, most);
    return TPE_REAL(strncmp)(left, right, most);
}

TPE_INTERPOSE(int, strcasecmp, const char* left, const char* right) {
    noteComparison(TPE_RETURN_ADDRESS, left, right, anyLength, areSameLetter);
    return TPE_REAL(strcasecmp)(left, right);
}

TPE_INTERPOSE(int, strncasecmp, const char* left, const char* right, std::size_t most) {
    noteComparison(TPE_RETURN_ADDRESS, left, right, most, areSameLetter);
    return TPE_REAL(strncasecmp)(left, right, most);
}

TPE_INTERPOSE(char*, strcpy, char* to, const char* from) {
    noteCopy(TPE_RETURN_ADDRESS, to, from, lengthOf(from) + 1);
    return TPE_REAL(strcpy)(to, from);
}

TPE_INTERPOSE(char*, stpcpy, char* to, const char* from) {
    noteCopy(TPE_RETURN_ADDRESS, to, from, lengthOf(from) + 1);
    return TPE_REAL(stpcpy)(to, from);
}

TPE_INTERPOSE(char*, strncpy, char* to, const char* from, std::size_t size) {
    noteBytes(TPE_RETURN_ADDRESS, from, std::min(TPE_REAL(strnlen)(from, size) + 1, size), false);
    noteBytes(TPE_RETURN_ADDRESS, to, size, true);
    return TPE_REAL(strncpy)(to, from, size);
}

TPE_INTERPOSE(char*, strcat, char* to, const char* from) {
    const std::size_t length = lengthOf(to);
    noteBytes(TPE_RETURN_ADDRESS, to, length, false);
    noteCopy(TPE_RETURN_ADDRESS, to + length, from, lengthOf(from) + 1);
    return TPE_REAL(strcat)(to, from);
}

TPE_INTERPOSE(char*, strdup, const char* text) {
    noteBytes(TPE_RETURN_ADDRESS, text, lengthOf(text) + 1, false);
    return TPE_REAL(strdup)(text);
}

TPE_INTERPOSE(char*, strncat, char* to, const char* from, std::size_t most) {
    const std::size_t length = lengthOf(to);
    noteString(TPE_RETURN_ADDRESS, from, most);
    noteBytes(TPE_RETURN_ADDRESS, to + length, TPE_REAL(strnlen)(from, most) + 1, true);
    return TPE_REAL(strncat)(to, from, most);
}

TPE_INTERPOSE(char*, strndup, const char* text, std::size_t most) {
    noteString(TPE_RETURN_ADDRESS, text, most);
    return TPE_REAL(strndup)(text, most);
}

// std::wstring is built on these.

TPE_INTERPOSE(wchar_t*, wmemcpy, wchar_t* to, const wchar_t* from, std::size_t count) {
    noteCopy(TPE_RETURN_ADDRESS, to, from, count * sizeof(wchar_t));
    return TPE_REAL(wmemcpy)(to, from, count);
}

TPE_INTERPOSE(wchar_t*, wmemmove, wchar_t* to, const wchar_t* from, std::size_t count) {
    noteCopy(TPE_RETURN_ADDRESS, to, from, count * sizeof(wchar_t));
    return TPE_REAL(wmemmove)(to, from, count);
}

TPE_INTERPOSE(wchar_t*, wmemset, wchar_t* text, wchar_t value, std::size_t count) {
    noteBytes(TPE_RETURN_ADDRESS, text, count * sizeof(wchar_t), true);
    return TPE_REAL(wmemset)(text, value, count);
}

TPE_INTERPOSE(int, wmemcmp, const wchar_t* left, const wchar_t* right, std::size_t count) {
    noteBytes(TPE_RETURN_ADDRESS, left, count * sizeof(wchar_t), false);
    noteBytes(TPE_RETURN_ADDRESS, right, count * sizeof(wchar_t), false);
    return TPE_REAL(wmemcmp)(left, right, count);
}

TPE_INTERPOSE(std::size_t, wcslen, const wchar_t* text) {
    const std::size_t length = TPE_REAL(wcslen)(text);
    noteBytes(TPE_RETURN_ADDRESS, text, (length + 1) * sizeof(wchar_t), false);
    return length;
}

TPE_INTERPOSE(void, qsort, void* items, std::size_t count, std::size_t size,
              int (*compare)(const void*, const void*)) {
    noteBytes(TPE_RETURN_ADDRESS, items, count > 1 ? count * size : 0, true);
    TPE_REAL(qsort)(items, count, size, compare);
}

}  // namespace tpe::race
