#include "tpe/scheduled_task.hpp"

#include <algorithm>
#include <utility>

#include "scheduled/scheduled_pool.hpp"
#include "tpe/detail/future_runner.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

ScheduledTask::ScheduledTask(detail::FutureCore& future, Duration delay,
                             std::chrono::nanoseconds period)
    : future_(detail::refToUnshared(future)),
      timer_(future.timer()),
      task_(detail::FutureRunner::firstTaskFor(future)),
      initialDelay_(delay) {
    // Relaxed: whatever hands the task to another thread publishes the timer.
    timer_->time.store(detail::triggerTime(delay), std::memory_order_relaxed);
    timer_->period = std::clamp(period, -detail::longestDelay, detail::longestDelay);
}

bool ScheduledTask::run() {
    detail::Timer& times = timer();
    task_.run();
    if (!times.isPeriodic() || future_->isDone()) {
        return false;
    }
    times.setNextRunTime();
    return true;
}

bool ScheduledTask::isCancelled() const {
    requireTask();
    return task_.isCancelled();
}

Duration ScheduledTask::getInitialDelay() const {
    requireTask();
    return std::clamp<Duration>(initialDelay_, Duration::zero(), detail::longestDelay);
}

Task ScheduledTask::toTask() && {
    requireTask();
    return std::move(task_);
}

void ScheduledTask::throwMovedFrom() {
    throw IllegalStateException("the scheduled task was moved from");
}

}  // namespace TPE_PLATFORM
}  // namespace tpe
