#include "support/allocations.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

#include "tpe/detail/finally.hpp"

namespace {

std::atomic<std::int64_t> allocations{0};
std::atomic<std::int64_t> bytes{0};
thread_local int untilFailure = 0;

// Futures are to be counted and to fail like everything else.
[[gnu::constructor(101)]] void turnTheSlabOff() {
    setenv("TPE_FORCE_NEW", "1", /*overwrite=*/0);
}

void* tryAllocate(std::size_t size, std::size_t alignment) noexcept {
    void* memory = nullptr;
    if ((untilFailure > 0 && --untilFailure == 0) ||
        posix_memalign(&memory, std::max(alignment, sizeof(void*)), size) != 0) {
        return nullptr;
    }
    ++allocations;
    bytes += static_cast<std::int64_t>(malloc_usable_size(memory));
    return memory;
}

void* allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
    void* const memory = tryAllocate(size, alignment);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void release(void* memory) noexcept {
    bytes -= static_cast<std::int64_t>(malloc_usable_size(memory));
    std::free(memory);
}

}  // namespace

// AddressSanitizer defines every form, so each one that is in use needs its replacement.
// clang-format off
void* operator new(std::size_t size) { return allocate(size); }
void* operator new[](std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, std::size_t(to)); }
void* operator new[](std::size_t size, std::align_val_t to) { return allocate(size, std::size_t(to)); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return tryAllocate(size, alignof(std::max_align_t)); }
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete[](void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
// clang-format on

namespace tpe::testing {

std::int64_t allocationCount() {
    return allocations;
}

std::int64_t liveBytes() {
    return bytes;
}

Starved failAllocation(int nth, const std::function<void()>& call) {
    const detail::Finally disarm([] { untilFailure = 0; });
    untilFailure = nth;
    try {
        call();
    } catch (const std::bad_alloc&) {
        return {.allocationFailed = true, .threw = true};
    }
    return {.allocationFailed = untilFailure == 0, .threw = false};
}

int atEveryAllocation(const std::function<void(const Starve& starve)>& trial) {
    for (int nth = 1;; ++nth) {
        Starved outcome{};
        trial([&](const std::function<void()>& call) {
            outcome = failAllocation(nth, call);
            return outcome.threw;
        });
        if (!outcome.allocationFailed) {
            return nth - 1;
        }
    }
}

}  // namespace tpe::testing
