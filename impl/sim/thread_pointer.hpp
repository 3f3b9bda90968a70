#pragma once

// The register through which code finds its thread's control block and thread_local variables.
// Only runs with the hooks use these, and those are built only for x86-64 and aarch64.

namespace tpe {
inline namespace on_sim {
namespace detail {

void* currentThreadPointer();
void loadThreadPointer(void* pointer);

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
