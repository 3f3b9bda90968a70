#pragma once

// The program and its shared libraries.

#include <elf.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace tpe::race {

// The linker defines them.
[[gnu::visibility("hidden")]] extern const Elf64_Ehdr startOfRuntime asm("__ehdr_start");
[[gnu::visibility("hidden")]] extern const std::byte endOfRuntimeCode asm("__etext");

// Whether the code lies in a module that was compiled with the hooks, at least in part.
bool isInstrumented(std::uintptr_t code);
bool hasInstrumentedModule();
// A signal handler may ask.
bool isRuntimeCode(std::uintptr_t code);
// "libgomp.so.1"
std::string moduleNameOf(std::uintptr_t code);

// Names an address of code in any process of the same program.
std::uint64_t portableAddressOf(std::uintptr_t code);

}  // namespace tpe::race
