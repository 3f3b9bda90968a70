#pragma once

#include "tpe/pool_options.hpp"
#include "tpe/scheduled_executor_service.hpp"
#include "tpe/thread_pool_executor.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// Java's ScheduledThreadPoolExecutor, by Doug Lea and the JSR-166 expert group.
//
// corePoolSize workers (one, if that is zero) share an unbounded queue that is ordered by time, and
// first in, first out among equal times. Every task gets a future, also one that is given to
// execute(), so what a task throws never ends a worker; the uncaught handler hears of the latter.
//
// The destructor is close(), which by default waits for the delayed tasks that are still queued.
class ScheduledThreadPoolExecutor : public ThreadPoolExecutor,
                                    public virtual ScheduledExecutorService {
public:
    explicit ScheduledThreadPoolExecutor(int corePoolSize, PoolOptions options = {});

    ScheduledThreadPoolExecutor(ScheduledThreadPoolExecutor&& other) noexcept;
    ScheduledThreadPoolExecutor& operator=(ScheduledThreadPoolExecutor&& other) noexcept;
    ~ScheduledThreadPoolExecutor() override;

    void scheduleTask(ScheduledTask task) override;

    // Whether periodic tasks go on after shutdown(). By default they are cancelled.
    void setContinueExistingPeriodicTasksAfterShutdownPolicy(bool value);
    [[nodiscard]] bool getContinueExistingPeriodicTasksAfterShutdownPolicy() const;

    // Whether tasks that are not due yet still run after shutdown(). By default they do.
    void setExecuteExistingDelayedTasksAfterShutdownPolicy(bool value);
    [[nodiscard]] bool getExecuteExistingDelayedTasksAfterShutdownPolicy() const;

    // Whether cancel() takes a task out of the queue. By default it stays until it is due.
    void setRemoveOnCancelPolicy(bool value);
    [[nodiscard]] bool getRemoveOnCancelPolicy() const;

protected:
    explicit ScheduledThreadPoolExecutor(std::shared_ptr<detail::ScheduledPool> pool);

private:
    [[nodiscard]] detail::ScheduledPool& scheduledPool() const;
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
