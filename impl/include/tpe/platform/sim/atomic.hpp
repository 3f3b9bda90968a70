#pragma once

#include <atomic>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "tpe/platform/sim/operation.hpp"

namespace tpe::inline on_sim::detail::platform {

// Sequentially consistent, whatever order is asked for.
template <class T>
class Atomic {
    using Order = std::memory_order;
    static constexpr Order strict = std::memory_order_seq_cst;

public:
    constexpr Atomic() = default;
    constexpr Atomic(T value) : value_(value) {}
    Atomic(const Atomic&) = delete;
    Atomic& operator=(const Atomic&) = delete;

    T load(Order /*order*/ = strict, Site site = Site::current()) const {
        reach({Operation::load, this, site});
        return reported(value_);
    }

    void store(T value, Order /*order*/ = strict, Site site = Site::current()) {
        reach({Operation::store, this, site});
        value_ = reported(value);
    }

    T exchange(T value, Order /*order*/ = strict, Site site = Site::current()) {
        reach({Operation::exchange, this, site});
        return std::exchange(value_, reported(value));
    }

    bool compare_exchange_strong(T& expected, T desired, Order /*order*/ = strict,
                                 Site site = Site::current()) {
        reach({Operation::compareExchange, this, site});
        if (value_ != expected) {
            expected = reported(value_, false);
            return false;
        }
        value_ = reported(desired);
        return true;
    }

    T fetch_add(T amount, Order /*order*/ = strict, Site site = Site::current()) {
        reach({Operation::add, this, site});
        using Wrapping = std::make_unsigned_t<T>;
        const auto sum = static_cast<Wrapping>(value_) + static_cast<Wrapping>(amount);
        return std::exchange(value_, reported(static_cast<T>(sum)));
    }

    T fetch_sub(T amount, Order order = strict, Site site = Site::current()) {
        return fetch_add(static_cast<T>(0 - static_cast<std::make_unsigned_t<T>>(amount)), order,
                         site);
    }

    // Blocks where the native platform spins, which keeps the number of schedules finite.
    void awaitChange(T old, Site site = Site::current()) const {
        reach({Operation::awaitChange, this, site}, [&] { return optionIf(value_ != old); });
        reported(value_);
    }

    // For checkers: the value, without a scheduling point.
    [[nodiscard]] T peek() const { return value_; }
    void poke(T value) { value_ = value; }

private:
    static T reported(T value, bool succeeded = true) {
        std::int64_t number = 0;
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            number = static_cast<std::int64_t>(value);
        } else if constexpr (std::is_pointer_v<T>) {
            // An address differs from run to run, and a trace must not.
            number = value != nullptr ? 1 : 0;
        } else if constexpr (sizeof(T) <= sizeof(number)) {
            std::memcpy(&number, &value, sizeof(T));
        }
        report(number, succeeded);
        return value;
    }

    T value_{};
};

}  // namespace tpe::inline on_sim::detail::platform
