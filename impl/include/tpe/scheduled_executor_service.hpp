#pragma once

#include <chrono>
#include <memory>
#include <type_traits>
#include <utility>

#include "tpe/detail/timer.hpp"
#include "tpe/duration.hpp"
#include "tpe/executor_service.hpp"
#include "tpe/scheduled_future.hpp"
#include "tpe/scheduled_task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// Runs tasks after a delay, or again and again. A negative delay counts as zero, and a delay or a
// period beyond 146 years as 146 years.
//
// To write your own, override scheduleTask() and the pure members of ExecutorService.
class ScheduledExecutorService : public virtual ExecutorService {
public:
    // Returns a ScheduledFuture of the callable's result.
    template <class F>
    auto schedule(F&& task, Duration delay) {
        if constexpr (detail::requireTaskCallable<F>()) {
            return start<detail::ResultOf<F>>(std::forward<F>(task), delay, {});
        }
    }

    // Run n is due at initialDelay + n * period. A late run delays the next; two never overlap.
    template <class F>
    ScheduledFuture<void> scheduleAtFixedRate(F&& task, Duration initialDelay, Duration period) {
        return start<void>(std::forward<F>(task), initialDelay, requirePositive("period", period));
    }

    // Each run is due `delay` after the end of the one before.
    template <class F>
    ScheduledFuture<void> scheduleWithFixedDelay(F&& task, Duration initialDelay, Duration delay) {
        return start<void>(std::forward<F>(task), initialDelay, -requirePositive("delay", delay));
    }

    // Both are schedule() without a delay.
    template <class F>
    auto submit(F&& task) {
        return schedule(std::forward<F>(task), Duration::zero());
    }

    template <class F, class V>
    ScheduledFuture<V> submit(F&& task, V result) {
        detail::requireTaskCallable<F>();
        return submit(detail::returning(std::forward<F>(task), std::move(result)));
    }

    // All of the above end here. Keep the task and run it when it is due, or pass it to another
    // service before you return, or throw RejectedExecutionException.
    virtual void scheduleTask(ScheduledTask task) = 0;

private:
    void submitFuture(detail::FutureCore& future) override;

    static std::chrono::nanoseconds requirePositive(const char* name, Duration period);

    template <class V, class F>
    ScheduledFuture<V> start(F&& task, Duration delay, std::chrono::nanoseconds period) {
        if constexpr (detail::requireTaskCallable<F>()) {
            auto shared = detail::makeRef<detail::ScheduledCall<V, detail::Held<F>>>(
                std::in_place, std::forward<F>(task));
            scheduleTask(ScheduledTask(*shared, delay, period));
            return ScheduledFuture<V>(std::move(shared));
        } else {
            return {};
        }
    }
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
