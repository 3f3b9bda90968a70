#pragma once

#include <atomic>
#include <type_traits>
#include <utility>

#include "tpe/platform/sim/shared_object.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail::platform {

// Sequentially consistent, whatever order is asked for.
template <class T>
class Atomic : protected SharedObject {
protected:
    using Order = std::memory_order;
    static constexpr Order strict = std::memory_order_seq_cst;

public:
    constexpr Atomic() = default;
    constexpr Atomic(T value) : value_(std::move(value)) {}
    Atomic(const Atomic&) = delete;
    Atomic& operator=(const Atomic&) = delete;

    T load(Order /*order*/ = strict, Site site = Site::current()) const {
        const Unwatched unwatched;
        reach(request(Operation::load, site));
        reportRead(valueOf(value_));
        return value_;
    }

    void store(T value, Order /*order*/ = strict, Site site = Site::current()) {
        const Unwatched unwatched;
        reach(request(Operation::store, site));
        replace(std::move(value));
    }

    T exchange(T value, Order /*order*/ = strict, Site site = Site::current()) {
        const Unwatched unwatched;
        reach(request(Operation::exchange, site));
        return replace(std::move(value));
    }

    bool compare_exchange_strong(T& expected, T desired, Order /*order*/ = strict,
                                 Site site = Site::current()) {
        const Unwatched unwatched;
        reach(request(Operation::compareExchange, site));
        return replaceIfHolds(expected, std::move(desired));
    }

    T fetch_add(T amount, Order /*order*/ = strict, Site site = Site::current()) {
        const Unwatched unwatched;
        reach(request(Operation::add, site));
        using Wrapping = std::make_unsigned_t<T>;
        const auto sum = static_cast<Wrapping>(value_) + static_cast<Wrapping>(amount);
        return replace(static_cast<T>(sum));
    }

    T fetch_sub(T amount, Order order = strict, Site site = Site::current()) {
        return fetch_add(static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(amount)), order,
                         site);
    }

    // Blocks where the native platform spins, which keeps the number of schedules finite.
    void awaitChange(T old, Site site = Site::current()) const {
        const Unwatched unwatched;
        reach(request(Operation::awaitChange, site), [&] { return optionIf(!holds(old)); });
        reportRead(valueOf(value_));
    }

    // No step, so it tells nothing.
    [[nodiscard]] static T hint() { return {}; }

    // For checkers: the value, without a scheduling point.
    [[nodiscard]] T peek() const {
        const Unwatched unwatched;
        return value_;
    }
    void poke(T value) {
        const Unwatched unwatched;
        value_ = value;
    }

protected:
    constexpr explicit Atomic(Primitive primitive) : SharedObject(primitive) {}
    constexpr Atomic(Primitive primitive, T value)
        : SharedObject(primitive), value_(std::move(value)) {}

    [[nodiscard]] bool holds(const T& value) const { return haveSameBits(value_, value); }

    T replace(T value) {
        reportWrite(valueOf(value_), valueOf(value), !holds(value));
        return std::exchange(value_, std::move(value));
    }

    bool replaceIfHolds(T& expected, T desired, bool failsAnyway = false) {
        if (failsAnyway || !holds(expected)) {
            reportRead(valueOf(value_), /*succeeded=*/false);
            expected = value_;
            return false;
        }
        replace(std::move(desired));
        return true;
    }

private:
    T value_{};
};

}  // namespace detail::platform
}  // namespace on_sim
}  // namespace tpe
