// What a worker's thread does: it runs tasks until it must retire.

#include <utility>

#include "pool/pool.hpp"
#include "threads/thread_record.hpp"
#include "tpe/detail/finally.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// What a JVM does around Worker.run(): it reports an uncaught exception and cleans up dead threads.
void Pool::runWorkerToItsEnd(const std::shared_ptr<Worker>& worker) {
    ThreadRecord& thread = ThreadRecord::current();
    thread.employer = weak_from_this();
    const InTask inTask(thread);
    const Finally depart([&] { reaper.depart(worker->ticket); });
    if (const std::exception_ptr failure = failureOf([&] { runWorker(worker); })) {
        handleUncaught(failure);
    }
}

void Pool::handleUncaught(const std::exception_ptr& failure) const {
    if (!options.uncaughtException) {
        reportUncaught(failure);
    } else if (const auto second = failureOf([&] { options.uncaughtException(failure); })) {
        reportUncaught(second);
    }
}

bool Pool::employsCurrentThread() const {
    return ThreadRecord::current().employer.lock().get() == this;
}

void Pool::runWorker(const std::shared_ptr<Worker>& worker) {
    Thread thread = Thread::currentThread();
    ThreadRecord& record = ThreadRecord::current();
    Task firstTask = std::move(worker->firstTask);
    worker->unlock();  // From here on it may be interrupted.
    bool completedAbruptly = true;
    const auto work = [&] {
        // NOLINTNEXTLINE(bugprone-use-after-move): a task that has been moved is empty
        while (Task task = firstTask ? std::move(firstTask) : getTask()) {
            worker->lock();
            const Finally finishTask([&] {
                TaskAccess::destroyCallable(task);
                worker->countCompletedTask();
                worker->unlock();
            });
            // A task starts interrupted if the pool is stopping, and only then. Clearing the flag
            // can swallow the interrupt of a racing shutdownNow, hence the second look at ctl.
            if ((isStopped() || (record.clearInterrupt() && isStopped())) &&
                !thread.isInterrupted()) {
                thread.interrupt();
            }
            runTask(thread, task);
        }
        completedAbruptly = false;
    };
    tryFinally(work, [&] { processWorkerExit(worker, completedAbruptly); });
}

// A pthread_cancel from before this task would end it at its first system call. So the cancel takes
// effect first, and the task runs on the thread's way out, where no second one can reach it.
[[gnu::always_inline]] inline void Pool::runTask(Thread& thread, Task& task) const {
    try {
        platform::testCancel();
    } catch (...) {
        if (const std::exception_ptr failure = failureOf([&] { runBetweenHooks(thread, task); })) {
            handleUncaught(failure);
        }
        throw;
    }
    runBetweenHooks(thread, task);
}

[[gnu::always_inline]] inline void Pool::runBetweenHooks(Thread& thread, Task& task) const {
    if (options.beforeExecute) {
        options.beforeExecute(thread, task);
    }
    if (!options.afterExecute) {
        task.run();
        return;
    }
    try {
        task.run();
        options.afterExecute(task, nullptr);
    } catch (...) {
        options.afterExecute(task, std::current_exception());
        throw;
    }
}

// Returns an empty task, with the worker count already lowered, when the worker must retire.
[[gnu::always_inline]] inline Task Pool::getTask() {
    Task task;
    bool timedOut = false;
    for (;;) {
        const int c = ctl.load();
        if (runStateOf(c) == RunState::shutdown && hasHandlerQueue_.load()) {
            task = pollTaskOrHandler();
            if (task) {
                return task;
            }
        }
        if (runStateAtLeast(c, RunState::shutdown) &&
            (runStateAtLeast(c, RunState::stop) || workQueue->isEmpty())) {
            decrementWorkerCount();
            return task;
        }

        const int workerCount = workerCountOf(c);
        const bool timed = coreThreadsTimeOut.load() || workerCount > corePoolSize.load();
        // The last worker stays while anything is queued.
        if ((workerCount > maximumPoolSize.load() || (timed && timedOut)) &&
            (workerCount > 1 || workQueue->isEmpty())) {
            // Of several workers that saw the same count, only one may act on it.
            if (compareAndDecrementWorkerCount(c)) {
                return task;
            }
            continue;
        }

        try {
            TaskAccess::fillEmpty(task, [&] {
                return timed ? workQueue->poll(keepAliveTime.load()).value_or(nullptr)
                             : directQueue.take();
            });
            if (task) {
                return task;
            }
            timedOut = true;
        } catch (const InterruptedException&) {
            timedOut = false;
        }
    }
}

void Pool::processWorkerExit(const std::shared_ptr<Worker>& worker, bool completedAbruptly) {
    // The thread is ending anyway, and a pthread_cancel would only cut the terminated hook short.
    const platform::CancelDeferred deferred;
    if (completedAbruptly) {
        decrementWorkerCount();
    }
    {
        const Locked locked(mainLock);
        blockedSubmitters_.wakeAll();
        completedTaskCount += worker->completedTasks.load();
        std::erase(workers, worker);
        if (!worker->borrowed) {
            reaper.announce(worker->thread, worker->ticket);
        }
    }
    tryTerminate();

    // A task may have been queued just as this worker decided to leave.
    const int c = ctl.load();
    if (runStateLessThan(c, RunState::stop)) {
        if (!completedAbruptly) {
            int needed = coreThreadsTimeOut.load() ? 0 : corePoolSize.load();
            if (needed == 0 && !workQueue->isEmpty()) {
                needed = 1;
            }
            if (workerCountOf(c) >= needed) {
                return;
            }
        }
        addWorker(nullptr, false);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
