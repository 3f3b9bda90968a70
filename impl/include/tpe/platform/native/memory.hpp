#pragma once

#include <cstddef>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// Like operator new, and faster for what comes and goes by the million: small objects, and arrays
// of megabytes. Any thread may deallocate, with the same size.
[[nodiscard]] void* allocate(std::size_t bytes);
void deallocate(void* memory, std::size_t bytes) noexcept;

// The most that counts as small, and the alignment of all of it.
inline constexpr std::size_t smallSize = 512;
inline constexpr std::size_t smallAlignment = alignof(std::max_align_t);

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

// A base for the classes that `new` and makeShared() are to take from allocate().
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
