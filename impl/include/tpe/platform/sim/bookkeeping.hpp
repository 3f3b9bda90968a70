#pragma once

// The library's own counts. As steps they would multiply the schedules, and show nothing new.

#include <atomic>
#include <memory>
#include <utility>

#include "tpe/platform/sim/watch.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail::platform {

// A simulation watches operator new.
template <class T>
using Allocator = std::allocator<T>;
struct Plentiful {};

template <class T, class... Arguments>
std::shared_ptr<T> makeShared(Arguments&&... arguments) {
    auto object = std::make_shared<T>(std::forward<Arguments>(arguments)...);
    if (isWatched) {
        const Unscheduled counts(/*isLasting=*/true);
        const std::weak_ptr<const void> usesBoth = std::shared_ptr<const void>(object);
    }
    return object;
}

template <class T>
class Tally {
    using Order = std::memory_order;

public:
    constexpr Tally(T value) noexcept : value_(value) {}

    T load(Order order = Order::seq_cst) const noexcept {
        const Unscheduled unscheduled;
        return value_.load(order);
    }
    void store(T value, Order order = Order::seq_cst) noexcept {
        const Unscheduled unscheduled;
        value_.store(value, order);
    }
    T exchange(T value) noexcept {
        const Unscheduled unscheduled;
        return value_.exchange(value);
    }
    T fetch_add(T amount, Order order = Order::seq_cst) noexcept {
        const Unscheduled unscheduled;
        return value_.fetch_add(amount, order);
    }
    T fetch_sub(T amount, Order order = Order::seq_cst) noexcept {
        const Unscheduled unscheduled;
        return value_.fetch_sub(amount, order);
    }
    bool compare_exchange_weak(T& expected, T desired) noexcept {
        const Unscheduled unscheduled;
        return value_.compare_exchange_weak(expected, desired);
    }
    T fetch_or(T bits, Order order = Order::seq_cst) noexcept {
        const Unscheduled unscheduled;
        return value_.fetch_or(bits, order);
    }
    T fetch_and(T bits, Order order = Order::seq_cst) noexcept {
        const Unscheduled unscheduled;
        return value_.fetch_and(bits, order);
    }
    bool compare_exchange_strong(T& expected, T desired) noexcept {
        const Unscheduled unscheduled;
        return value_.compare_exchange_strong(expected, desired);
    }

private:
    std::atomic<T> value_;
};

}  // namespace detail::platform
}  // namespace on_sim
}  // namespace tpe
