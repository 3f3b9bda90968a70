#pragma once

#include <cstddef>
#include <cstdint>

namespace tpe::race {

inline constexpr std::size_t anyLength = ~std::size_t{0};
// The pointer and the length, with which a std::string or a path begins.
inline constexpr std::size_t headOfString = 2 * sizeof(void*);

// For a function of the C library that is about to use them. They check only the program's calls.
void noteBytes(std::uintptr_t caller, const void* bytes, std::size_t size, bool isWrite);
void noteString(std::uintptr_t caller, const char* text, std::size_t most = anyLength);

// strlen, but no access of the program's.
std::size_t lengthOf(const char* text);

}  // namespace tpe::race
