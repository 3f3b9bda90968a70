#pragma once

#include <chrono>

#include "scheduled/removed_timers.hpp"
#include "scheduled/timer_store.hpp"
#include "tpe/detail/monitor_queue.hpp"
#include "tpe/detail/timer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A scheduled pool's queue. Each timer knows its slot, so removing it is no search.
class DelayedWorkQueue : public MonitorQueue<Task, TimerStore> {
public:
    DelayedWorkQueue() : MonitorQueue({}) {}
    ~DelayedWorkQueue() override;

    // Both take back only tasks that came out of this queue.
    [[nodiscard]] bool offer(Task&& task) override;
    [[nodiscard]] bool offer(Task&& task, Duration timeout) override;

    // For the pool itself.
    virtual void addTimer(Timer& timer, Task& task);
    // An empty task unless the timer is queued, for a time no later than `dueBy`.
    virtual Task removeTimer(Timer& timer, std::chrono::nanoseconds dueBy);
    virtual void removeTimersIf(const Predicate& matches, RemovedTimers& removed);
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
