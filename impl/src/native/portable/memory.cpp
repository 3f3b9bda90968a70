#include "tpe/platform/native/memory.hpp"

#include <new>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// The standard library can neither map pages nor tell of a fork.
void* allocate(std::size_t bytes) {
    return ::operator new(bytes);
}

void deallocate(void* memory, std::size_t /*bytes*/) noexcept {
    ::operator delete(memory);
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
