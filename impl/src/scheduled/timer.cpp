#include "tpe/detail/timer.hpp"

#include <algorithm>
#include <utility>

#include "scheduled/scheduled_pool.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {
namespace {

using Nanos = std::chrono::nanoseconds;

// Virtual time does reach the end of the clock.
Nanos later(Nanos time, Nanos delay) {
    return time + std::min(delay, Nanos::max() - time);
}

}  // namespace

Nanos triggerTime(Duration delay) {
    return later(platform::now(), std::clamp(delay.nanos(), Nanos::zero(), longestDelay));
}

void Timer::run(FutureCore& future) {
    const std::shared_ptr<ScheduledPool> owner = pool.lock();
    if (hasPool && (!owner || !owner->canRunInCurrentRunState(*this))) {
        future.cancel(false);
    } else if (!isPeriodic()) {
        future.FutureCore::run();
    } else if (!hasPool || isDecorated) {
        future.runAndReset();
    } else if (future.runAndReset()) {
        setNextRunTime();
        owner->reExecutePeriodic(future);
    }
}

void Timer::requeueDecorated(FutureCore& future, Task& decoration) {
    const std::shared_ptr<ScheduledPool> owner = pool.lock();
    if (owner && isPeriodic() && !future.isDone()) {
        setNextRunTime();
        owner->reExecutePeriodic(future, std::move(decoration));
    }
}

bool Timer::cancel(FutureCore& future, bool mayInterruptIfRunning) {
    if (!future.FutureCore::cancel(mayInterruptIfRunning)) {
        return false;
    }
    const std::shared_ptr<ScheduledPool> owner = pool.lock();
    if (owner && owner->removesCancelledTimers()) {
        owner->removeTimer(*this);
    }
    return true;
}

void Timer::setNextRunTime() {
    time.store(period.count() > 0 ? later(time.load(), period) : triggerTime(-period));
}

std::weak_ordering Timer::compareTo(const Timer& other) const {
    if (this == &other) {
        return std::weak_ordering::equivalent;
    }
    const std::weak_ordering byTime = time.load().count() <=> other.time.load().count();
    return std::is_neq(byTime) ? byTime : sequenceNumber <=> other.sequenceNumber;
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
