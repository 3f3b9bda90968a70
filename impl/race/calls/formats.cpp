// The bytes that printf, scanf and their kin read and write.

#include <algorithm>
#include <charconv>
#include <cstdarg>
#include <cstdio>
#include <optional>
#include <string_view>
#include <type_traits>

#include "impl/race/calls/call.hpp"
#include "impl/race/calls/strings.hpp"

namespace tpe::race {
namespace {

std::string_view takeAnyOf(std::string_view& text, std::string_view characters) {
    const auto isAmong = [&](char next) {
        return std::ranges::find(characters, next) != characters.end();
    };
    const std::string_view taken(text.begin(), std::ranges::find_if_not(text, isAmong));
    text.remove_prefix(taken.size());
    return taken;
}

std::size_t takeDigits(std::string_view& format) {
    const std::string_view digits = takeAnyOf(format, "0123456789");
    std::size_t number = 0;
    std::from_chars(digits.begin(), digits.end(), number);
    return number;
}

// A width or a precision. A negative one counts as none.
std::size_t takeNumber(std::string_view& format, va_list values) {
    if (!takeAnyOf(format, "*").empty()) {
        const int given = va_arg(values, int);
        return given < 0 ? anyLength : static_cast<std::size_t>(given);
    }
    return takeDigits(format);
}

// Of what follows a percent sign. Returns false at a conversion whose argument it cannot tell.
bool noteConversion(std::uintptr_t caller, std::string_view& format, va_list values) {
    takeAnyOf(format, "-+ #0'");
    takeNumber(format, values);
    const std::size_t precision =
        takeAnyOf(format, ".").empty() ? anyLength : takeNumber(format, values);
    const std::string_view length = takeAnyOf(format, "hljzt");
    if (format.empty() || format.front() == '%') {
        format.remove_prefix(format.empty() ? 0 : 1);
        return true;
    }
    std::string_view letter = format.substr(0, 1);
    if (letter == "s" && length.empty()) {
        noteString(caller, va_arg(values, const char*), precision);
    } else if (!takeAnyOf(letter, "diouxXcp").empty()) {  // NOLINT(bugprone-branch-clone)
        va_arg(values, long);
    } else if (!takeAnyOf(letter, "aAeEfFgG").empty() && length != "ll") {
        va_arg(values, double);
    } else {
        return false;
    }
    return true;
}

void noteArguments(std::uintptr_t caller, const char* text, va_list values) {
    if (!isInProgram() || text == nullptr) {
        return;
    }
    noteString(caller, text);
    va_list copy;
    va_copy(copy, values);
    std::string_view format = text;
    for (bool goesOn = true; goesOn && !format.empty();) {
        const bool converts = format.front() == '%';
        format.remove_prefix(1);
        goesOn = !converts || noteConversion(caller, format, copy);
    }
    va_end(copy);
}

int notePrinted(std::uintptr_t caller, char* buffer, std::size_t size, int length) {
    noteBytes(caller, buffer, std::min(size, static_cast<std::size_t>(std::max(length + 1, 0))),
              true);
    return length;
}

// How many bytes a conversion of scanf's has stored at `target`, if that can be told.
std::optional<std::size_t> sizeStored(std::string_view letter, std::string_view length,
                                      std::size_t width, const void* target) {
    if (!takeAnyOf(letter, "diouxXn").empty()) {
        if (length.starts_with('h')) {
            return length == "hh" ? sizeof(char) : sizeof(short);
        }
        return length.empty() ? sizeof(int) : sizeof(long);
    }
    if (!takeAnyOf(letter, "aAeEfFgG").empty()) {
        return length.empty() ? sizeof(float) : sizeof(double);
    }
    if (!length.empty()) {
        return std::nullopt;
    }
    if (letter == "c") {
        return std::max<std::size_t>(width, 1);
    }
    if (letter == "s" || letter == "[") {
        return lengthOf(static_cast<const char*>(target)) + 1;
    }
    return letter == "p" ? std::optional(sizeof(void*)) : std::nullopt;
}

// The first character of a set is a member, even if it is the bracket.
void skipSet(std::string_view& format) {
    const std::size_t end = format.find(']', format.starts_with('^') ? 2 : 1);
    format.remove_prefix(std::min(end, format.size()));
}

// Of the first `assigned` conversions. It stops at one whose argument it cannot tell.
void noteTargets(std::uintptr_t caller, std::string_view format, int assigned, va_list targets) {
    while (assigned > 0 && format.find('%') != std::string_view::npos) {
        format.remove_prefix(format.find('%') + 1);
        const bool isDiscarded = !takeAnyOf(format, "*").empty();
        const std::size_t width = takeDigits(format);
        const std::string_view length = takeAnyOf(format, "hljztL");
        const std::string_view letter = format.substr(0, 1);
        format.remove_prefix(letter.size());
        if (letter == "[") {
            skipSet(format);
        }
        if (isDiscarded || letter == "%") {
            continue;
        }
        const void* const target = va_arg(targets, void*);
        const std::optional<std::size_t> size = sizeStored(letter, length, width, target);
        if (!size) {
            return;
        }
        noteBytes(caller, target, *size, true);
        assigned -= letter == "n" ? 0 : 1;
    }
}

template <class Source>
int scan(std::uintptr_t caller, int (*real)(Source, const char*, va_list), Source source,
         const char* format, va_list targets) {
    if constexpr (std::is_same_v<Source, const char*>) {
        noteString(caller, source);
    }
    noteString(caller, format);
    va_list copy;
    va_copy(copy, targets);
    const int assigned = real(source, format, targets);
    if (isInProgram()) {
        noteTargets(caller, format, assigned, copy);
    }
    va_end(copy);
    return assigned;
}

}  // namespace

TPE_INTERPOSE(int, vfprintf, FILE* stream, const char* format, va_list values) {
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    return TPE_REAL(vfprintf)(stream, format, values);
}

TPE_INTERPOSE(int, vprintf, const char* format, va_list values) {
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    return TPE_REAL(vprintf)(format, values);
}

TPE_INTERPOSE(int, fprintf, FILE* stream, const char* format, ...) {
    va_list values;
    va_start(values, format);
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    const int length = TPE_REAL(vfprintf)(stream, format, values);
    va_end(values);
    return length;
}

TPE_INTERPOSE(int, printf, const char* format, ...) {
    va_list values;
    va_start(values, format);
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    const int length = TPE_REAL(vprintf)(format, values);
    va_end(values);
    return length;
}

TPE_INTERPOSE(int, vsnprintf, char* buffer, std::size_t size, const char* format, va_list values) {
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    return notePrinted(TPE_RETURN_ADDRESS, buffer, size,
                       TPE_REAL(vsnprintf)(buffer, size, format, values));
}

TPE_INTERPOSE(int, vsprintf, char* buffer, const char* format, va_list values) {
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    return notePrinted(TPE_RETURN_ADDRESS, buffer, anyLength,
                       TPE_REAL(vsprintf)(buffer, format, values));
}

TPE_INTERPOSE(int, snprintf, char* buffer, std::size_t size, const char* format, ...) {
    va_list values;
    va_start(values, format);
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    const int length = TPE_REAL(vsnprintf)(buffer, size, format, values);
    va_end(values);
    return notePrinted(TPE_RETURN_ADDRESS, buffer, size, length);
}

TPE_INTERPOSE(int, sprintf, char* buffer, const char* format, ...) {
    va_list values;
    va_start(values, format);
    noteArguments(TPE_RETURN_ADDRESS, format, values);
    const int length = TPE_REAL(vsprintf)(buffer, format, values);
    va_end(values);
    return notePrinted(TPE_RETURN_ADDRESS, buffer, anyLength, length);
}

TPE_INTERPOSE(std::size_t, strftime, char* buffer, std::size_t size, const char* format,
              const void* time) {
    noteString(TPE_RETURN_ADDRESS, format);
    const std::size_t length = TPE_REAL(strftime)(buffer, size, format, time);
    noteBytes(TPE_RETURN_ADDRESS, buffer, length > 0 ? length + 1 : 0, true);
    return length;
}

#define TPE_INTERPOSE_SCANF(prefix, name, Source)                                             \
    TPE_INTERPOSE(int, prefix##v##name, Source source, const char* format, va_list targets) { \
        return scan(TPE_RETURN_ADDRESS, TPE_REAL(prefix##v##name), source, format, targets);  \
    }                                                                                         \
    TPE_INTERPOSE(int, prefix##name, Source source, const char* format, ...) {                \
        va_list targets;                                                                      \
        va_start(targets, format);                                                            \
        const int assigned =                                                                  \
            scan(TPE_RETURN_ADDRESS, TPE_REAL(prefix##v##name), source, format, targets);     \
        va_end(targets);                                                                      \
        return assigned;                                                                      \
    }

// glibc's headers choose the prefix, by the standard that the program asks for.
// NOLINTBEGIN(bugprone-reserved-identifier)
TPE_INTERPOSE_SCANF(__isoc99_, sscanf, const char*)
TPE_INTERPOSE_SCANF(__isoc23_, sscanf, const char*)
TPE_INTERPOSE_SCANF(__isoc99_, fscanf, FILE*)
TPE_INTERPOSE_SCANF(__isoc23_, fscanf, FILE*)
// NOLINTEND(bugprone-reserved-identifier)

#undef TPE_INTERPOSE_SCANF

}  // namespace tpe::race
