#pragma once

#include <chrono>
#include <memory>
#include <utility>

#include "tpe/detail/timer.hpp"
#include "tpe/duration.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// Java's RunnableScheduledFuture: the task of a ScheduledFuture, as the service that runs it sees
// it. It is move-only, and fits a DelayQueue. Destroying it cancels the future, unless that is
// done. Every call but id() on one that was moved from throws IllegalStateException.
class ScheduledTask {
public:
    // No other thread may know the future yet. `period` is as in detail::Timer.
    ScheduledTask(detail::FutureCore& future, Duration delay, std::chrono::nanoseconds period);

    // Runs it once, due or not. True if it is to run again; getDelay() then says when.
    [[nodiscard]] bool run();

    // The time left until its next run; zero or less once that is due.
    [[nodiscard]] Duration getDelay() const { return timer().getDelay(); }
    [[nodiscard]] bool isPeriodic() const { return timer().isPeriodic(); }
    [[nodiscard]] bool isCancelled() const;
    [[nodiscard]] TaskId id() const noexcept { return task_.id(); }

    // What the caller asked for, for a service with a clock of its own.
    [[nodiscard]] Duration getInitialDelay() const;
    [[nodiscard]] Duration getPeriod() const { return std::chrono::abs(timer().period); }
    [[nodiscard]] bool isFixedRate() const { return timer().period.count() > 0; }

    // For shutdownNow() to return.
    [[nodiscard]] Task toTask() &&;

private:
    friend class detail::ScheduledPool;

    void requireTask() const {
        if (!task_) {
            throwMovedFrom();
        }
    }
    [[noreturn]] static void throwMovedFrom();

    [[nodiscard]] detail::Timer& timer() const {
        requireTask();
        return *timer_;
    }

    detail::Ref<detail::FutureCore> future_;
    detail::Timer* timer_;
    Task task_;
    Duration initialDelay_;
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
