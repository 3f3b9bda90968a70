#include "native/linux/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

std::byte* pageOf(std::byte* byte) {
    return byte - reinterpret_cast<std::uintptr_t>(byte) % static_cast<std::size_t>(getpagesize());
}

}  // namespace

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

void populatePages(std::byte* first, std::size_t bytes) noexcept {
    // MADV_POPULATE_WRITE, which older headers lack. Linux before 5.14 refuses it, and faults.
    constexpr int populateWrite = 23;
    // For memory that was used before, this look costs a quarter of the call. An allocator has
    // touched both ends.
    unsigned char status = 0;
    if (mincore(pageOf(first + bytes / 2), 1, &status) != 0 || (status & 1) == 0) {
        madvise(pageOf(first), static_cast<std::size_t>(first + bytes - pageOf(first)),
                populateWrite);
    }
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
