#include "native/linux/pages.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

std::byte* mapPages(std::size_t bytes, std::size_t alignment) noexcept {
    void* const mapped = mmap(nullptr, bytes + alignment, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        return nullptr;
    }
    // Mappings grow downwards, so the highest place adjoins the last one, and merges with it.
    const std::size_t after = reinterpret_cast<std::uintptr_t>(mapped) % alignment;
    std::byte* const first = static_cast<std::byte*>(mapped) + (alignment - after);
    unmapPages(static_cast<std::byte*>(mapped), alignment - after);
    unmapPages(first + bytes, after);
    if (alignment == hugePageSize) {
        madvise(first, bytes, MADV_HUGEPAGE);
    }
    return first;
}

void unmapPages(std::byte* first, std::size_t bytes) noexcept {
    // A process may have only so many mappings, and a hole makes one more.
    if (bytes > 0 && munmap(first, bytes) != 0) {
        madvise(first, bytes, MADV_DONTNEED);
    }
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
