#include "scheduled/delayed_work_queue.hpp"

#include <utility>

#include "scheduled/scheduled_pool.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A queued timer owns itself, so it has to be let go of.
DelayedWorkQueue::~DelayedWorkQueue() {
    while (store_.size() > 0) {
        extract<Task>(store_.size() - 1);
    }
}

bool DelayedWorkQueue::offer(Task&& task) {
    const Offer<Task> offer(task);
    Timer* const timer = timerOf(task);
    const auto pool = timer != nullptr ? timer->pool.lock() : nullptr;
    if (!pool || pool->fields().workQueue.get() != this) {
        refuseTask(task, "must be one that this pool has scheduled");
    }
    addTimer(*timer, task);
    return true;
}

bool DelayedWorkQueue::offer(Task&& task, Duration /*timeout*/) {
    return offer(std::move(task));
}

void DelayedWorkQueue::addTimer(Timer& timer, Task& task) {
    const Offer<Task> offer(task);
    const Locked locked(monitor_);
    if (store_.push(timer, task)) {
        announceNewHead();
    }
}

Task DelayedWorkQueue::removeTimer(Timer& timer, std::chrono::nanoseconds dueBy) {
    const Locked locked(monitor_);
    if (!timer.isQueued() || timer.queuedFor > dueBy) {
        return {};
    }
    return store_.takeOut(timer);
}

void DelayedWorkQueue::removeTimersIf(const Predicate& matches, RemovedTimers& removed) {
    const Locked locked(monitor_);
    store_.removeIf([&](const Task& task) {
        const bool isMatch = matches(task);
        if (isMatch) {
            removed.add(*timerOf(task));
        }
        return isMatch;
    });
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
