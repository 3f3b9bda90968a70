#include "tpe/platform/native/memory.hpp"

#include <new>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// The standard library can neither map pages nor tell of a fork.
constinit thread_local Shelves* ownShelves = nullptr;

void* allocateUncached(std::size_t bytes) {
    return ::operator new(bytes);
}

void deallocateUncached(void* memory, std::size_t /*bytes*/) noexcept {
    ::operator delete(memory);
}

void prefault(void* /*memory*/, std::size_t /*bytes*/) noexcept {}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
