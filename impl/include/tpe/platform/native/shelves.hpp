#pragma once

// A thread's cache of the slab's slots. It is in a header, so that the size class of a type is
// worked out at compile time.

#include <array>
#include <cstddef>
#include <new>
#include <utility>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// The most that counts as small, and the alignment of all of it.
inline constexpr std::size_t smallSize = 512;
inline constexpr std::size_t smallAlignment = alignof(std::max_align_t);

constexpr bool isSmall(std::size_t bytes) {
    return bytes > 0 && bytes <= smallSize;
}

inline constexpr std::size_t sizeClasses = smallSize / smallAlignment;

constexpr std::size_t sizeClassOf(std::size_t bytes) {
    return (bytes - 1) / smallAlignment;
}

struct FreeSlot {
    FreeSlot* next;
};

// The free slots of one size class that one thread keeps, so that it seldom needs the slab's lock.
struct Shelf {
    static constexpr int mostFreed = 64;

    [[nodiscard]] bool isEmpty() const { return freed == nullptr && stock == nullptr; }

    void push(void* memory) {
        freed = new (memory) FreeSlot{freed};
        ++freedCount;
    }

    FreeSlot* pop() {
        if (freed != nullptr) {
            --freedCount;
            return std::exchange(freed, freed->next);
        }
        return std::exchange(stock, stock->next);
    }

    // By this thread, and so in its core's cache.
    FreeSlot* freed = nullptr;
    int freedCount = 0;
    // From the slab.
    FreeSlot* stock = nullptr;
};

struct Shelves {
    std::array<Shelf, sizeClasses> bySize;
};

// Null where there is no slab, and until the thread has used it.
extern constinit thread_local Shelves* ownShelves;

// Null if the thread keeps no such slots.
inline Shelf* shelfIn(Shelves* shelves, std::size_t bytes) {
    return isSmall(bytes) && shelves != nullptr ? &shelves->bySize[sizeClassOf(bytes)] : nullptr;
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
