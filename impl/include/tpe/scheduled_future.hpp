#pragma once

#include <chrono>
#include <compare>

#include "tpe/detail/timer.hpp"
#include "tpe/future.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// The future of a delayed or periodic task. That of a periodic one never succeeds: it fails when a
// run throws, or it is cancelled.
template <class V>
class ScheduledFuture : public Future<V> {
public:
    ScheduledFuture() = default;

    // The time left until its next run; zero or less once that is due.
    [[nodiscard]] std::chrono::nanoseconds getDelay() const { return timer().getDelay(); }
    [[nodiscard]] bool isPeriodic() const { return timer().isPeriodic(); }

    // The one that is due first is less; at equal times, the one that was scheduled first.
    template <class Other>
    std::weak_ordering operator<=>(const ScheduledFuture<Other>& other) const {
        return timer().compareTo(other.timer());
    }

private:
    friend class ScheduledExecutorService;
    template <class Other>
    friend class ScheduledFuture;

    explicit ScheduledFuture(detail::Ref<detail::FutureResult<V>> shared)
        : Future<V>(std::move(shared)) {}

    [[nodiscard]] const detail::Timer& timer() const { return *this->outcome().timer(); }
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
