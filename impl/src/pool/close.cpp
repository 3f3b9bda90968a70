// close(), which is also the destructor: shut down, drain, join.

#include <algorithm>
#include <chrono>
#include <utility>

#include "pool/await_closed.hpp"
#include "pool/pool.hpp"
#include "threads/thread_record.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/out_of_memory.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

Pool::~Pool() {
    platform::awaitUnpinned(this);
    if (handlerQueue_) {
        handlerQueue_->closeInBackground();
    }
}

void Pool::close(OnInterrupt onInterrupt) {
    if (platform::areThreadsGone() && largestPoolSize > 0) {
        return;
    }
    const ThreadRecord& thread = retryWhileOutOfMemory(ThreadRecord::current);
    const auto shutDown = [this] {
        if (!isTerminated()) {
            shutdown();
        }
    };
    // Even if terminated() throws, no thread of the pool outlives the call.
    tryFinally(shutDown, [&] {
        if (wouldWaitForItself()) {
            return;
        }
        if (thread.isExitingInTask()) {
            awaitTerminationAtExit();
            return;
        }
        // Idle workers end sooner than this thread could sleep and be woken.
        const auto hasEnded = [this] { return isTerminated(); };
        if (!platform::spinUntil(hasEnded, platform::Spin::Kind::threadsEnd)) {
            platform::yieldUntil(hasEnded);
        }
        awaitClosed(*this, onInterrupt, [this] {
            return isRepaired() ? awaitTerminationOrRescue() : awaitTermination(Duration::max());
        });
        joinThreads();
        if (hasHandlerQueue_.load()) {
            handlerQueue_->close();
        }
    });
}

// True on one of the pool's workers, and inside the terminated() hook.
bool Pool::wouldWaitForItself() const {
    return employsCurrentThread() || mainLock.isHeldByCurrentThread();
}

// The task that called exit() never ends, and this pool's tasks may be waiting for it. Those that
// are not get a moment to finish before the statics that they use are destroyed.
void Pool::awaitTerminationAtExit() {
    static const Deadline endOfGrace = Deadline::after(std::chrono::seconds(1));
    awaitClosed(*this, OnInterrupt::keepWaiting, [this] {
        awaitTermination(endOfGrace.remaining());
        return true;
    });
}

// Tasks are queued, and no worker is there or on its way.
bool Pool::isStalled(int c) const {
    return runStateLessThan(c, RunState::stop) && workerCountOf(c) == 0 && !workQueue->isEmpty();
}

// Repair R5: when no thread could be started, Java's close() waits for ever.
bool Pool::awaitTerminationOrRescue() {
    {
        const Locked locked(mainLock);
        const int c = ctl.load();
        if (runStateAtLeast(c, RunState::terminated)) {
            return true;
        }
        if (!isStalled(c)) {
            ++threadsInClose;
            const Finally leave([this] { --threadsInClose; });
            termination.await(mainLock);
            return false;
        }
    }
    bool started = false;
    // The exception of a start that fails has nobody to go to, and the tasks run all the same.
    failureOf([&] { started = addWorker(nullptr, false); });
    if (!started) {
        retryWhileOutOfMemory([this] { workOnThisThread(); });
    }
    return false;
}

// The closing thread becomes a worker, so hooks, counters and termination work as ever.
void Pool::workOnThisThread() {
    const auto worker = platform::makeShared<Worker>();
    worker->thread = Thread::currentThread();
    worker->borrowed = true;
    {
        const Locked locked(mainLock);
        // Like a wait, this gives way to an interrupt that has come before it.
        throwIfInterrupted();
        workers.reserve(workers.size() + 1);
        const int c = ctl.load();
        if (!isStalled(c) || !compareAndIncrementWorkerCount(c)) {
            return;
        }
        workers.push_back(worker);
    }
    ThreadRecord& thread = ThreadRecord::current();
    const bool wasInterrupted = thread.clearInterrupt();
    const Finally resign([&, employer = thread.employer] {
        thread.employer = employer;
        // The pool's interrupts were meant for its worker, not for the caller.
        thread.interruptFlag.store(wasInterrupted ? Sleeper::lastingInterrupt : 0);
    });
    runWorkerToItsEnd(worker);
}

// The last workers may still be in the set after termination. The reaper knows all the others.
void Pool::joinThreads() {
    for (;;) {
        Thread next;
        {
            const Locked locked(mainLock);
            const auto isOwn = [](const auto& worker) { return !worker->borrowed; };
            const auto leaving = std::find_if(workers.begin(), workers.end(), isOwn);
            if (leaving == workers.end()) {
                break;
            }
            next = (*leaving)->thread;
        }
        ThreadRecord::of(next).reap();
    }
    reaper.joinAll();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
