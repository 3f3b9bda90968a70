#pragma once

#include <cstddef>

#include "tpe/platform/native/shelves.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// What the next two come to when the thread's shelves cannot help.
[[nodiscard]] void* allocateUncached(std::size_t bytes);
void deallocateUncached(void* memory, std::size_t bytes) noexcept;

// Like operator new, and faster for what comes and goes by the million: small objects, and arrays
// of megabytes. Any thread may deallocate, with the same size.
[[nodiscard]] inline void* allocate(std::size_t bytes) {
    Shelf* const shelf = shelfIn(ownShelves, bytes);
    return shelf != nullptr && !shelf->isEmpty() ? shelf->pop() : allocateUncached(bytes);
}

inline void deallocate(void* memory, std::size_t bytes) noexcept {
    Shelf* const shelf = shelfIn(ownShelves, bytes);
    if (shelf != nullptr && shelf->freedCount < Shelf::mostFreed) {
        shelf->push(memory);
    } else {
        deallocateUncached(memory, bytes);
    }
}

// Has the system supply the pages of new memory at once, which is cheaper than a fault for each.
void prefault(void* memory, std::size_t bytes) noexcept;

template <class T>
struct Allocator {
    using value_type = T;

    Allocator() = default;
    template <class Other>
    Allocator(const Allocator<Other>& /*other*/) noexcept {}

    [[nodiscard]] T* allocate(std::size_t count) {
        static_assert(alignof(T) <= smallAlignment);
        return static_cast<T*>(platform::allocate(count * sizeof(T)));
    }
    void deallocate(T* memory, std::size_t count) noexcept {
        platform::deallocate(memory, count * sizeof(T));
    }

    friend bool operator==(Allocator, Allocator) = default;
};

// A base for the classes that `new` is to take from allocate().
struct Plentiful {
    // NOLINTNEXTLINE(misc-new-delete-overloads): its counterpart needs the size
    static void* operator new(std::size_t bytes) { return allocate(bytes); }
    static void operator delete(void* memory, std::size_t bytes) noexcept {
        deallocate(memory, bytes);
    }
};

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
