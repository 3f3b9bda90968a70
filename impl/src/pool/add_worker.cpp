// How a worker comes to be: reserved, admitted, started.

#include <algorithm>
#include <utility>

#include "pool/pool.hpp"
#include "threads/thread_record.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/offer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

bool Pool::prestartCoreThread() {
    const int workerCount = workerCountOf(ctl.load());
    return workerCount < corePoolSize.load() && addWorker(nullptr, true);
}

int Pool::prestartAllCoreThreads() {
    int started = 0;
    while (addWorker(nullptr, true)) {
        ++started;
    }
    return started;
}

void Pool::ensurePrestart() {
    const int workerCount = workerCountOf(ctl.load());
    if (workerCount < corePoolSize.load()) {
        // Repair R13: the core size may fall to 0 before addWorker reads it.
        if (!addWorker(nullptr, true) && isRepaired() && workerCount == 0 &&
            corePoolSize.load() == 0) {
            addWorker(nullptr, false);
        }
    } else if (workerCount == 0) {
        addWorker(nullptr, false);
    }
}

// Moves *firstTask to the new worker if one starts, and leaves it with the caller if not.
bool Pool::addWorker(Task* firstTask, bool core) {
    if (!reserveWorker(firstTask != nullptr, core)) {
        return false;
    }
    bool workerStarted = false;
    std::shared_ptr<Worker> worker;
    const auto start = [&] {
        worker = platform::makeShared<Worker>();
        worker->thread = getThreadFactory()([pool = shared_from_this(), worker] {
            if (worker->admitted.load()) {
                pool->runWorkerToItsEnd(worker);
            }
        });
        if (worker->thread && admitWorker(worker, firstTask != nullptr)) {
            // What a factory runs ahead of the worker must not wait for the pool either.
            ThreadRecord::of(worker->thread).employer = weak_from_this();
            startWorker(*worker, firstTask);
            workerStarted = true;
        }
    };
    tryFinally(start, [&] {
        if (!workerStarted) {
            addWorkerFailed(worker);
        }
    });
    return workerStarted;
}

// The first half of Java's addWorker: raises the worker count, if the state and the bound allow.
bool Pool::reserveWorker(bool hasFirstTask, bool core) {
    for (int c = ctl.load();;) {
        // After shutdown, a worker may be added only to empty the queue.
        if (runStateAtLeast(c, RunState::shutdown) &&
            (runStateAtLeast(c, RunState::stop) || hasFirstTask || workQueue->isEmpty())) {
            return false;
        }
        do {
            if (workerCountOf(c) >= workerLimit(core)) {
                return false;
            }
            if (compareAndIncrementWorkerCount(c)) {
                return true;
            }
            c = ctl.load();
        } while (isRunning(c));
    }
}

int Pool::workerLimit(bool core) const {
    const int size = core ? corePoolSize.load() : maximumPoolSize.load();
    // Repair R6: Java's mask turns a size of 2^29 into 0.
    return isRepaired() ? std::min(size, countMask) : size & countMask;
}

// The locked part of Java's addWorker. A shutdown may have come since the reservation.
bool Pool::admitWorker(const std::shared_ptr<Worker>& worker, bool hasFirstTask) {
    const Locked locked(mainLock);
    const int c = ctl.load();
    // Repair R1: other submitters saw the reservation, and left their queued tasks to this worker.
    const bool mayJoinShutdown = !hasFirstTask || isRepaired();
    if (!isRunning(c) && !(runStateLessThan(c, RunState::stop) && mayJoinShutdown)) {
        return false;
    }
    if (worker->thread.getState() != Thread::State::created) {
        throw IllegalThreadStateException("the thread factory returned a started thread");
    }
    workers.push_back(worker);
    largestPoolSize = std::max(largestPoolSize, static_cast<int>(workers.size()));
    return true;
}

void Pool::startWorker(Worker& worker, Task* firstTask) {
    if (firstTask != nullptr) {
        // The queue may have refused it first.
        setRefused(*firstTask, false);
        worker.firstTask = std::move(*firstTask);
    }
    worker.admitted.store(true);
    try {
        worker.thread.start();
    } catch (...) {
        if (firstTask != nullptr) {
            *firstTask = std::move(worker.firstTask);
        }
        throw;
    }
}

void Pool::addWorkerFailed(const std::shared_ptr<Worker>& worker) {
    // The thread's body holds the worker, so the worker must let go of the thread.
    Thread unstarted;
    const Locked locked(mainLock);
    if (worker) {
        std::erase(workers, worker);
        unstarted = std::move(worker->thread);
    }
    decrementWorkerCount();
    // Repair R5: close() may be waiting for this worker to empty the queue.
    if (threadsInClose > 0) {
        termination.signalAll();
    }
    blockedSubmitters_.noteFailedStart(ctl);
    tryTerminate();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
