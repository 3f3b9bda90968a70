// How a task gets into the pool, and out of its queue again.

#include <utility>

#include "pool/pool.hpp"
#include "threads/thread_record.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/offer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void Pool::execute(Task& command, ThreadPoolExecutor& executor) {
    const Offer<Task> offer(command, "task");
    applySemanticsTo(command);
    if (queueHasDelays_) {
        removeIfCancelledAfterShutdown(TaskAccess::futureRunnerOf(command), command.id());
    }
    if (!tryExecute(command)) {
        reject(command, executor);
    }
}

// For the other files, which cannot call what is inlined into execute().
bool Pool::executeUnlessRefused(Task& command) {
    return tryExecute(command);
}

void Pool::applySemanticsTo(const Task& task) const {
    if (isRepaired()) {
        return;
    }
    for (const FutureRunner* runner = TaskAccess::futureRunnerOf(task); runner != nullptr;
         runner = runner->inner()) {
        runner->future().followJdk();
    }
}

void Pool::removeIfCancelledAfterShutdown(const FutureRunner* first, TaskId task) {
    if (!isRepaired()) {
        return;
    }
    for (const FutureRunner* runner = first; runner != nullptr; runner = runner->inner()) {
        runner->future().whenCancelled([owner = weak_from_this(), task] {
            if (const std::shared_ptr<Pool> pool = owner.lock(); pool && pool->isShutdown()) {
                pool->remove(task);
            }
        });
    }
}

[[gnu::always_inline]] inline bool Pool::tryExecute(Task& command) {
    // Once queued, the task may run and have the pool destroyed before this call is over.
    ThreadRecord::current();
    const platform::Pin pin(this);
    int c = ctl.load();
    if (workerCountOf(c) < corePoolSize.load()) {
        if (addWorker(&command, true)) {
            return true;
        }
        c = ctl.load();
    }
    const TaskId id = command.id();
    if (isRunning(c) && directQueue.offer(std::move(command))) {
        // Since c was read, the pool may have been shut down, or its last worker may have left.
        const int recheck = ctl.load();
        if (!isRunning(recheck)) {
            if (std::optional<Task> takenBack = remove(id)) {
                command = std::move(*takenBack);
                return false;
            }
        }
        if (workerCountOf(recheck) == 0) {
            addWorker(nullptr, false);
        }
        return true;
    }
    return addWorker(&command, false);
}

// Only the handler's end tells whether the task was discarded, which cancels a FutureTask, or
// refused with an exception, which does not. The stand-in keeps the question open until then.
void Pool::reject(Task& command, ThreadPoolExecutor& executor) {
    rejectedCount_.fetch_add(1, std::memory_order_relaxed);
    const Task standIn = FutureRunner::standInFor(command);
    Task rejected = std::move(command);
    setRefused(rejected, false);
    setRefused(standIn, true);
    getRejectedExecutionHandler()(std::move(rejected), executor);
    setRefused(standIn, false);
}

std::optional<Task> Pool::remove(TaskId task) {
    std::optional<Task> removed =
        workQueue->removeFirstIf([task](const Task& queued) { return queued.id() == task; });
    // A shutdown may have been waiting for just this task.
    tryTerminate();
    return removed;
}

void Pool::purge() {
    workQueue->removeIf([](const Task& queued) { return queued.isCancelled(); });
    tryTerminate();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
