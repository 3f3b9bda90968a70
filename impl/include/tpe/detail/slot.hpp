#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tpe/exceptions.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

namespace detail {

// Holds one item of a queue and moves without throwing, so that a queue can rearrange its items
// with no failure half-way. An item whose own move may throw is kept on the heap.
template <class T, bool = std::is_nothrow_move_constructible_v<T>>
class Slot {
public:
    explicit Slot(T&& item) noexcept : item_(std::move(item)) {}

    T& item() noexcept { return item_; }
    const T& item() const noexcept { return item_; }

private:
    T item_;
};

template <class T>
class Slot<T, false> {
public:
    explicit Slot(T&& item) : item_(std::make_unique<T>(std::move(item))) {}

    T& item() noexcept { return *item_; }
    const T& item() const noexcept { return *item_; }

private:
    std::unique_ptr<T> item_;
};

// Assignment, for a type that moves without throwing and may have no operator=.
template <class Entry>
void replace(Entry& target, std::type_identity_t<Entry>&& source) noexcept {
    std::destroy_at(&target);
    std::construct_at(&target, std::move(source));
}

// Grows a vector before an item moves, so that a failed allocation leaves the item where it is.
template <class T, class Allocator>
void reserveMore(std::vector<T, Allocator>& items, std::size_t more) {
    if (items.capacity() - items.size() < more) {
        items.reserve(items.size() + (more > items.size() ? more : items.size()));
    }
}

inline std::size_t requireCapacity(int capacity) {
    if (capacity <= 0) {
        throwBadArgument("capacity", std::to_string(capacity), "must be positive");
    }
    return static_cast<std::size_t>(capacity);
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
