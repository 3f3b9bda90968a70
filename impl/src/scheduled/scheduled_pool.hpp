#pragma once

// A port of java.util.concurrent.ScheduledThreadPoolExecutor, by Doug Lea and the JSR-166 expert
// group. As in pool/, the methods keep Java's names and control flow.

#include <chrono>
#include <cstdint>
#include <memory>

#include "pool/pool.hpp"
#include "scheduled/delayed_work_queue.hpp"
#include "tpe/scheduled_task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Half the clock's range, 146 years, so that the difference of two times cannot overflow.
inline constexpr std::chrono::nanoseconds longestDelay = std::chrono::nanoseconds::max() / 2;

std::chrono::nanoseconds triggerTime(Duration delay);

class ScheduledPool final : public Pool {
public:
    ScheduledPool(int core, std::shared_ptr<DelayedWorkQueue> timers, PoolOptions poolOptions);

    void execute(Task& command, ThreadPoolExecutor& executor) override;
    void executeOrDrop(Task command) override;
    bool executeOrWait(Task& command) override;
    // With no executor to pass to the handler, a task that is refused is dropped.
    void schedule(ScheduledTask& scheduled, ThreadPoolExecutor* executor);

    [[nodiscard]] bool canRunInCurrentRunState(const Timer& timer) const;
    [[nodiscard]] bool removesCancelledTimers() const;
    void reExecutePeriodic(FutureCore& future, Task&& decoration = {});
    Task removeTimer(Timer& timer,
                     std::chrono::nanoseconds dueBy = std::chrono::nanoseconds::max());

    void setAfterShutdownPolicy(platform::Atomic<bool>& policy, bool value);

    platform::Atomic<bool> continueExistingPeriodicTasksAfterShutdown{false};
    platform::Atomic<bool> executeExistingDelayedTasksAfterShutdown{true};
    platform::Atomic<bool> removeOnCancel{false};

private:
    void onShutdown(RemovedTimers& dropped) override;
    void decorate(FutureCore& future, Task& task) const;
    void delayedExecute(ScheduledTask& scheduled, ThreadPoolExecutor* executor);
    void reject(Task& task, ThreadPoolExecutor* executor);
    void ensureWorkerFor(Timer& timer, std::chrono::nanoseconds firstTime);
    void ensureWorkersBesideThisOne();

    [[nodiscard]] DelayedWorkQueue& queue() const {
        return static_cast<DelayedWorkQueue&>(*workQueue);
    }

    alignas(falseSharingRange) platform::Atomic<std::uint64_t> sequencer_{0};
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
