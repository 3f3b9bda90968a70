#pragma once

// Java's ScheduledFutureTask, by Doug Lea and the JSR-166 expert group.

#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "tpe/detail/future_result.hpp"
#include "tpe/duration.hpp"
#include "tpe/platform/seam.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

class ScheduledPool;

// What a scheduled future has beyond a plain one. It is filled in before anyone else sees it.
struct Timer {
    void run(FutureCore& future);
    bool cancel(FutureCore& future, bool mayInterruptIfRunning);
    // The end of run(), for a timer whose run() is inside a decoration.
    void requeueDecorated(FutureCore& future, Task& decoration);

    [[nodiscard]] Duration getDelay() const { return time.load() - platform::now(); }
    [[nodiscard]] bool isPeriodic() const { return period.count() != 0; }
    [[nodiscard]] std::weak_ordering compareTo(const Timer& other) const;
    void setNextRunTime();

    // When it is due, on the platform's clock.
    platform::Atomic<std::chrono::nanoseconds> time{};
    // Positive for a fixed rate, negative for a fixed delay, zero for a single run.
    std::chrono::nanoseconds period{};
    std::uint64_t sequenceNumber = 0;
    // A future may outlive its pool.
    std::weak_ptr<ScheduledPool> pool;
    // False in a service of the user's own, which decides when it may run, and queues it again.
    bool hasPool = false;
    bool isDecorated = false;

    // The rest is under the queue's lock. A queued timer holds its own task, and through it itself.
    [[nodiscard]] bool isQueued() const { return slot != removedForGood && queuedTask; }

    // In place of a slot, for a timer whose task RemovedTimers has taken over.
    static constexpr std::size_t removedForGood = SIZE_MAX;

    Task queuedTask;
    // See TimerStore.
    std::size_t slot = 0;
    union {
        // The time for which it was queued; once it is removed for good, the next such timer.
        std::chrono::nanoseconds queuedFor{};
        Timer* nextRemoved;
    };
};

// The callable, the result and the timer, in one allocation.
template <class V, class F>
class ScheduledCall : public FutureCall<V, F> {
public:
    using FutureCall<V, F>::FutureCall;

    void run() override { timer_.run(*this); }
    bool cancel(bool mayInterruptIfRunning) override {
        return timer_.cancel(*this, mayInterruptIfRunning);
    }
    [[nodiscard]] Duration getDelay() const override { return timer_.getDelay(); }
    [[nodiscard]] Timer* timer() noexcept override { return &timer_; }

protected:
    Timer timer_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
