#include "scheduled/scheduled_pool.hpp"

#include <functional>
#include <utility>

#include "pool/decorated_task.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/offer.hpp"
#include "tpe/detail/out_of_memory.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {
namespace {

// Not zero, or the only worker of a pool without core threads would spin until its task is due.
constexpr std::chrono::milliseconds defaultKeepAlive{10};

// The future of a task that was given to execute(). Repair R9: nobody holds it, so what the task
// throws goes to the uncaught handler.
class ExecutedCall final : public ScheduledCall<void, Task> {
public:
    using ScheduledCall::ScheduledCall;

private:
    void done() override {
        if (state() != FutureState::failed) {
            return;
        }
        if (const auto pool = timer_.pool.lock(); pool && pool->isRepaired()) {
            pool->handleUncaught(exceptionNow());
        }
    }
};

// The wrapper takes the task's id, so that remove() and shutdownNow() still know the task.
ScheduledTask dueNow(Task& command) {
    const TaskId id = command.id();
    return {*makeRef<ExecutedCall>(std::in_place, std::move(command), id), Duration::zero(), {}};
}

}  // namespace

ScheduledPool::ScheduledPool(int core, std::shared_ptr<DelayedWorkQueue> timers,
                             PoolOptions poolOptions)
    : Pool(core, unbounded, defaultKeepAlive, std::move(timers), std::move(poolOptions)) {}

void ScheduledPool::execute(Task& command, ThreadPoolExecutor& executor) {
    const Offer<Task> offer(command, "task");
    ScheduledTask scheduled = dueNow(command);
    schedule(scheduled, &executor);
}

void ScheduledPool::executeOrDrop(Task command) {
    ScheduledTask scheduled = dueNow(command);
    schedule(scheduled, nullptr);
}

bool ScheduledPool::executeOrWait(Task& command) {
    executeOrDrop(std::move(command));
    return !isShutdown();
}

void ScheduledPool::schedule(ScheduledTask& scheduled, ThreadPoolExecutor* executor) {
    Timer& timer = scheduled.timer();
    FutureCore& future = *scheduled.future_;
    Task& task = scheduled.task_;
    timer.sequenceNumber = sequencer_.fetch_add(1);
    // Held to the end, since the terminated hook may run meanwhile and destroy the handle.
    const auto self = std::static_pointer_cast<ScheduledPool>(shared_from_this());
    timer.pool = self;
    timer.hasPool = true;
    if (options.decorateTask) {
        decorate(future, task);
    }
    const Offer<Task> offer(task);
    applySemanticsTo(task);
    // Only a task that may hold a FutureTask has any future inside the timer's.
    const bool mayWait = scheduled.initialDelay_ > Duration::zero() || timer.isPeriodic();
    if (mayWait && TaskAccess::mayHoldFutureTask(task)) {
        removeIfCancelledAfterShutdown(future.innerRunner(), task.id());
    }
    delayedExecute(scheduled, executor);
}

void ScheduledPool::decorate(FutureCore& future, Task& task) const {
    future.timer()->isDecorated = true;
    Task decoration = options.decorateTask(std::move(task));
    if (!decoration) {
        throwEmptyArgument("the result of decorateTask");
    }
    task = decoratedTask(future, std::move(decoration));
}

void ScheduledPool::reject(Task& task, ThreadPoolExecutor* executor) {
    if (executor != nullptr) {
        Pool::reject(task, *executor);
    }
}

// Repair R8: after a shutdown, a cancelled timer would hold termination until it is due.
bool ScheduledPool::removesCancelledTimers() const {
    return removeOnCancel.load() || (isRepaired() && isShutdown());
}

bool ScheduledPool::canRunInCurrentRunState(const Timer& timer) const {
    if (!isShutdown()) {
        return true;
    }
    if (isStopped()) {
        return false;
    }
    return timer.isPeriodic() ? continueExistingPeriodicTasksAfterShutdown.load()
                              : executeExistingDelayedTasksAfterShutdown.load() ||
                                    timer.getDelay() <= Duration::zero();
}

void ScheduledPool::delayedExecute(ScheduledTask& scheduled, ThreadPoolExecutor* executor) {
    Timer& timer = *scheduled.timer_;
    Task& task = scheduled.task_;
    if (isShutdown()) {
        reject(task, executor);
        return;
    }
    const std::chrono::nanoseconds firstTime = timer.time.load();
    queue().addTimer(timer, task);
    // Repair R7: a shutdown since the check may have found the queue empty, and be about to
    // terminate. A periodic task that is back for its second run is past rejecting.
    if (isRepaired() && isShutdown()) {
        if (Task takenBack = removeTimer(timer, firstTime)) {
            reject(takenBack, executor);
            return;
        }
    }
    // A shutdown may have swept the queue before this task was in it.
    if (!canRunInCurrentRunState(timer)) {
        if (const Task takenBack = removeTimer(timer)) {
            scheduled.future_->cancel(false);
            return;
        }
    }
    ensureWorkerFor(timer, firstTime);
}

// Repair R9: a caller who gets an exception has no future to cancel the timer with. So the timer is
// taken back, or if it has begun to run, the call succeeds.
void ScheduledPool::ensureWorkerFor(Timer& timer, std::chrono::nanoseconds firstTime) {
    const std::exception_ptr failure = failureOf([this] { ensurePrestart(); });
    if (!failure) {
        return;
    }
    if (!isRepaired()) {
        std::rethrow_exception(failure);
    }
    if (const Task takenBack = removeTimer(timer, firstTime)) {
        setRefused(takenBack, true);
        std::rethrow_exception(failure);
    }
    handleUncaught(failure);
}

void ScheduledPool::reExecutePeriodic(FutureCore& future, Task&& decoration) {
    Timer& timer = *future.timer();
    if (canRunInCurrentRunState(timer)) {
        Task task = decoratedTask(future, std::move(decoration));
        retryWhileOutOfMemory([&] { queue().addTimer(timer, task); });
        // Repair R8: a cancel during the run found nothing to remove.
        const bool isCancelled = isRepaired() && future.isCancelled();
        if ((canRunInCurrentRunState(timer) && !isCancelled) || !removeTimer(timer)) {
            ensureWorkersBesideThisOne();
            return;
        }
    }
    future.cancel(false);
}

// Repair R9: in Java a failed start ends this worker, which cannot be replaced either.
void ScheduledPool::ensureWorkersBesideThisOne() {
    if (!isRepaired()) {
        ensurePrestart();
    } else if (const std::exception_ptr failure = failureOf([this] { ensurePrestart(); })) {
        handleUncaught(failure);
    }
}

Task ScheduledPool::removeTimer(Timer& timer, std::chrono::nanoseconds dueBy) {
    Task removed = queue().removeTimer(timer, dueBy);
    // A shutdown may have been waiting for just this task.
    tryTerminate();
    return removed;
}

void ScheduledPool::onShutdown(RemovedTimers& dropped) {
    const bool keepDelayed = executeExistingDelayedTasksAfterShutdown.load();
    const bool keepPeriodic = continueExistingPeriodicTasksAfterShutdown.load();
    const auto isUnwanted = [&](const Task& task) {
        const Timer& timer = *timerOf(task);
        return (timer.isPeriodic() ? !keepPeriodic
                                   : !keepDelayed && timer.getDelay() > Duration::zero()) ||
               task.isCancelled();
    };
    queue().removeTimersIf(std::cref(isUnwanted), dropped);
    dropped.cancelAll();
    tryTerminate();
}

void ScheduledPool::setAfterShutdownPolicy(platform::Atomic<bool>& policy, bool value) {
    policy.store(value);
    if (!value && isShutdown()) {
        // The terminated hook may destroy the handle.
        const std::shared_ptr<Pool> self = shared_from_this();
        RemovedTimers dropped;
        onShutdown(dropped);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
