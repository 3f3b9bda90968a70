#pragma once

// A port of java.util.concurrent.ThreadPoolExecutor, by Doug Lea and the JSR-166 expert group. The
// methods keep Java's names, control flow and order of shared-memory accesses. Each deliberate
// change of behaviour is marked "Repair", and is off under Semantics::jdk.

#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pool/await_closed.hpp"
#include "pool/blocked_submitters.hpp"
#include "pool/ctl.hpp"
#include "pool/queue_claim.hpp"
#include "pool/worker.hpp"
#include "queues/direct_queue.hpp"
#include "threads/stop_request.hpp"
#include "tpe/blocking_queue.hpp"
#include "tpe/detail/condition.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/handler_queue.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/platform/seam.hpp"
#include "tpe/pool_options.hpp"
#include "tpe/pool_snapshot.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

class RemovedTimers;

enum class Admission { accepted, shutDown, timedOut, noWorker, wouldDeadlock };

// Java's fields. What is volatile there is a sequentially consistent atomic here.
struct PoolFields {
    // Read for every task, and seldom written.
    alignas(falseSharingRange) platform::Atomic<int> ctl{ctlOf(RunState::running, 0)};
    platform::Atomic<int> corePoolSize;
    platform::Atomic<int> maximumPoolSize;
    platform::Atomic<std::chrono::nanoseconds> keepAliveTime;
    platform::Atomic<bool> coreThreadsTimeOut{false};
    const std::shared_ptr<BlockingQueue<Task>> workQueue;
    const DirectQueue directQueue{workQueue.get()};
    // threadFactory and handler can be replaced, under optionsLock. The rest is constant.
    PoolOptions options;

    alignas(falseSharingRange) mutable platform::Mutex optionsLock{};
    Reaper reaper{};

    // Guards the rest. It also makes interrupts of workers take turns, which avoids a storm of
    // them.
    mutable platform::ReentrantMutex mainLock{};
    Condition termination{"a pool to terminate"};
    std::vector<std::shared_ptr<Worker>> workers{};
    int largestPoolSize = 0;
    std::int64_t completedTaskCount = 0;
    int threadsInClose = 0;
};

// The state that a ThreadPoolExecutor and its workers share. A worker still reads it after
// termination has been signalled, so it cannot belong to the handle alone.
class Pool : protected PoolFields, public std::enable_shared_from_this<Pool> {
public:
    Pool(int core, int maximum, Duration keepAlive, std::shared_ptr<BlockingQueue<Task>> queue,
         PoolOptions poolOptions);
    virtual ~Pool();

    [[nodiscard]] const PoolFields& fields() const { return *this; }
    [[nodiscard]] bool isRepaired() const { return options.semantics == Semantics::repaired; }
    [[nodiscard]] bool queueIsHandOff() const { return queueIsHandOff_; }

    // execute.cpp
    virtual void execute(Task& command, ThreadPoolExecutor& executor);
    // execute() short of the handler: false, with the task intact, if it is refused.
    bool executeUnlessRefused(Task& command);
    void reject(Task& command, ThreadPoolExecutor& executor);
    std::optional<Task> remove(TaskId task);
    void purge();

    // wait_for_room.cpp
    // Leaves the task intact unless it is accepted. Throws InterruptedException. The caller keeps
    // the pool alive.
    Admission executeWhenThereIsRoom(Task& command, Duration timeout);

    // handler_queue.cpp
    // execute(), with no handler to hear of a refusal.
    virtual void executeOrDrop(Task command);
    // The same, but it waits for room. False if the pool will take no more.
    virtual bool executeOrWait(Task& command);
    // After a shutdown, handlers that were accepted can no longer get into the queue.
    Task pollTaskOrHandler();
    std::shared_ptr<HandlerQueue> handlerQueue(HandlerQueue::MakeContext makeContext);

    // add_worker.cpp
    bool prestartCoreThread();
    int prestartAllCoreThreads();
    void ensurePrestart();

    // run_worker.cpp
    void handleUncaught(const std::exception_ptr& failure) const;
    [[nodiscard]] bool employsCurrentThread() const;

    // shutdown.cpp
    void shutdown();
    std::vector<Task> shutdownNow();
    void tryTerminate();
    bool awaitTermination(Duration timeout);
    [[nodiscard]] bool isShutdown() const;
    [[nodiscard]] bool isStopped() const;
    [[nodiscard]] bool isTerminating() const;
    [[nodiscard]] bool isTerminated() const;

    // close.cpp
    void close(OnInterrupt onInterrupt);

    // settings.cpp
    void setCorePoolSize(int size);
    void setMaximumPoolSize(int size);
    void setKeepAliveTime(Duration time);
    void allowCoreThreadTimeOut(bool value);
    void setThreadFactory(ThreadFactory threadFactory);
    [[nodiscard]] ThreadFactory getThreadFactory() const;
    void setRejectedExecutionHandler(RejectedExecutionHandler handler);
    [[nodiscard]] RejectedExecutionHandler getRejectedExecutionHandler() const;

    // statistics.cpp
    [[nodiscard]] int getPoolSize() const;
    [[nodiscard]] int getActiveCount() const;
    [[nodiscard]] int getLargestPoolSize() const;
    [[nodiscard]] std::int64_t getTaskCount() const;
    [[nodiscard]] std::int64_t getCompletedTaskCount() const;
    [[nodiscard]] std::string toString() const;
    [[nodiscard]] PoolSnapshot snapshot() const;
    void countDiscardedTask() { discardedCount_.fetch_add(1, std::memory_order_relaxed); }

protected:
    // Under Semantics::jdk, turns the repairs off for the futures in this task.
    void applySemanticsTo(const Task& task) const;
    // Repair R8, for `first` and the futures inside it, which belong to that task.
    void removeIfCancelledAfterShutdown(const FutureRunner* first, TaskId task);

    // Runs under mainLock. Tasks that it drops go to `dropped`, to be destroyed after the unlock.
    virtual void onShutdown(RemovedTimers& /*dropped*/) {}

private:
    bool compareAndIncrementWorkerCount(int expected) {
        return ctl.compare_exchange_strong(expected, expected + 1);
    }
    bool compareAndDecrementWorkerCount(int expected) {
        return ctl.compare_exchange_strong(expected, expected - 1);
    }
    void decrementWorkerCount() { ctl.fetch_sub(1); }

    template <class Body, class Cleanup>
    void tryFinally(const Body& body, const Cleanup& cleanup) const;

    // execute.cpp
    bool tryExecute(Task& command);

    // add_worker.cpp
    bool addWorker(Task* firstTask, bool core);
    bool reserveWorker(bool hasFirstTask, bool core);
    [[nodiscard]] int workerLimit(bool core) const;
    bool admitWorker(const std::shared_ptr<Worker>& worker, bool hasFirstTask);
    static void startWorker(Worker& worker, Task* firstTask);
    void addWorkerFailed(const std::shared_ptr<Worker>& worker);

    // run_worker.cpp
    void runWorkerToItsEnd(const std::shared_ptr<Worker>& worker);
    void runWorker(const std::shared_ptr<Worker>& worker);
    void runTask(Thread& thread, Task& task) const;
    void runBetweenHooks(Thread& thread, Task& task) const;
    Task getTask();
    void processWorkerExit(const std::shared_ptr<Worker>& worker, bool completedAbruptly);

    // shutdown.cpp
    void advanceRunState(RunState target);
    void interruptWorkers(std::vector<StopRequest>& stops);
    void interruptIdleWorkers(bool onlyOne = false);
    void drainQueue(std::vector<Task>& tasks);

    // close.cpp
    [[nodiscard]] bool wouldWaitForItself() const;
    [[nodiscard]] bool isStalled(int c) const;
    void awaitTerminationAtExit();
    bool awaitTerminationOrRescue();
    void workOnThisThread();
    void joinThreads();

    // settings.cpp
    template <class Update>
    auto checkAndWrite(const Update& update);

    QueueClaim queueClaim_;
    // Both are asked once, before any other thread can change the answer.
    bool queueIsHandOff_ = false;
    bool queueHasDelays_ = false;

    // Java has none of the rest. Tallies add no step to Java's.
    BlockedSubmitters blockedSubmitters_;
    platform::Tally<std::int64_t> rejectedCount_{0};
    platform::Tally<std::int64_t> discardedCount_{0};
    // Written once, under optionsLock, and then announced.
    std::shared_ptr<HandlerQueue> handlerQueue_;
    platform::Tally<bool> hasHandlerQueue_{false};
};

// Java's try/finally, where the clean-up's exception takes the place of the body's. Repair R9: the
// one that gives way goes to the uncaught handler.
template <class Body, class Cleanup>
void Pool::tryFinally(const Body& body, const Cleanup& cleanup) const {
    try {
        body();
    } catch (...) {
        // A pthread_cancel cannot unwind through the handling of an exception.
        const platform::CancelDeferred deferred;
        const std::exception_ptr first = std::current_exception();
        const std::exception_ptr second = failureOf(cleanup);
        if (first && second) {
            if (isRepaired()) {
                handleUncaught(first);
            }
            std::rethrow_exception(second);
        }
        // The unwinding of pthread_exit is no exception, and nothing may take its place.
        if (second) {
            handleUncaught(second);
        }
        throw;
    }
    cleanup();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
