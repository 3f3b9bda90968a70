// The run state's way from running to terminated.

#include "futures/lifeline.hpp"
#include "pool/pool.hpp"
#include "scheduled/removed_timers.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/out_of_memory.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void Pool::shutdown() {
    RemovedTimers dropped;
    {
        const Locked locked(mainLock);
        advanceRunState(RunState::shutdown);
        interruptIdleWorkers();
        onShutdown(dropped);
    }
    tryTerminate();
    // Repair R8: a cancelled task would hold termination until it is due.
    if (queueHasDelays_ && isRepaired()) {
        retryWhileOutOfMemory([this] { purge(); });
    }
}

std::vector<Task> Pool::shutdownNow() {
    if (hasHandlerQueue_.load()) {
        handlerQueue_->stop();
    }
    std::vector<Task> tasks;
    {
        std::vector<StopRequest> stops;
        const Finally afterUnlock([&] {
            for (const StopRequest& stop : stops) {
                stop.deliver();
            }
        });
        const Locked locked(mainLock);
        stops.reserve(workers.size());
        advanceRunState(RunState::stop);
        interruptWorkers(stops);
        drainQueue(tasks);
    }
    if (tasks.empty() || !isRepaired()) {
        tryTerminate();
    } else if (const std::exception_ptr failure = failureOf([this] { tryTerminate(); })) {
        // Repair R12: an exception of terminated() would take the drained tasks with it.
        handleUncaught(failure);
    }
    return tasks;
}

void Pool::advanceRunState(RunState target) {
    for (;;) {
        int c = ctl.load();
        if (runStateAtLeast(c, target) ||
            ctl.compare_exchange_strong(c, ctlOf(target, workerCountOf(c)))) {
            blockedSubmitters_.wakeAll();
            return;
        }
    }
}

// Whoever lowers the worker count, or takes a task out of the queue after shutdown, calls this.
void Pool::tryTerminate() {
    for (;;) {
        int c = ctl.load();
        if (isRunning(c) || runStateAtLeast(c, RunState::tidying) ||
            (runStateLessThan(c, RunState::stop) && !workQueue->isEmpty())) {
            return;
        }
        if (workerCountOf(c) != 0) {
            // One is enough: as it leaves it comes through here, and wakes the next.
            interruptIdleWorkers(/*onlyOne=*/true);
            return;
        }

        platform::Wakeup wakeup;
        const Finally afterUnlock([&] { wakeup.deliver(); });
        const Locked locked(mainLock);
        if (ctl.compare_exchange_strong(c, ctlOf(RunState::tidying, 0))) {
            const Finally announce([&] {
                ctl.store(ctlOf(RunState::terminated, 0));
                wakeup = termination.signalAllOwingLast();
            });
            queueClaim_.release();
            if (options.terminated) {
                const Lifeline::LockedHook hook(mainLock);
                options.terminated();
            }
            return;
        }
    }
}

void Pool::interruptWorkers(std::vector<StopRequest>& stops) {
    for (const auto& worker : platform::inAnyOrder(workers)) {
        stops.push_back(worker->interruptIfStarted());
    }
}

// Makes workers that may be waiting for a task look at the pool's state again.
void Pool::interruptIdleWorkers(bool onlyOne) {
    const Locked locked(mainLock);
    for (const auto& worker : platform::inAnyOrder(workers)) {
        if (!worker->thread.isInterrupted() && worker->tryLock()) {
            // No task is there to be stopped.
            static_cast<void>(ThreadRecord::of(worker->thread).setInterrupt());
            worker->unlock();
        }
        if (onlyOne) {
            break;
        }
    }
}

void Pool::drainQueue(std::vector<Task>& tasks) {
    if (queueClaim_.hasPassedToAnother(*workQueue)) {
        return;
    }
    workQueue->drainTo(tasks);
    // A queue of delayed tasks drains only those that are due.
    if (!workQueue->isEmpty()) {
        workQueue->removeIf([](const Task&) { return true; }, tasks);
    }
}

bool Pool::awaitTermination(Duration timeout) {
    const Deadline deadline = Deadline::after(timeout);
    bool hasTimeLeft = timeout > Duration::zero();
    const Locked locked(mainLock);
    while (!isTerminated()) {
        if (!hasTimeLeft) {
            return false;
        }
        hasTimeLeft = termination.await(mainLock, deadline);
    }
    return true;
}

bool Pool::isShutdown() const {
    return runStateAtLeast(ctl.load(), RunState::shutdown);
}
bool Pool::isStopped() const {
    return runStateAtLeast(ctl.load(), RunState::stop);
}
bool Pool::isTerminated() const {
    return runStateAtLeast(ctl.load(), RunState::terminated);
}

bool Pool::isTerminating() const {
    const int c = ctl.load();
    return runStateAtLeast(c, RunState::shutdown) && runStateLessThan(c, RunState::terminated);
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
