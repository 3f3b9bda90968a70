#include "support/pools.hpp"

namespace tpe::testing {

POOL_CASE(Shutdown, aPoolWithoutWorkersTerminatesAtOnce) {
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    pool.shutdown();
    CPPUNIT_ASSERT(pool.isShutdown() && pool.isTerminated() && !pool.isTerminating());
    pool.shutdown();
    CPPUNIT_ASSERT(pool.shutdownNow().empty() && pool.isTerminated());
}

POOL_CASE(Shutdown, letsQueuedTasksRunInOrder) {
    Gate gate;
    Journal journal;
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    occupy(pool, gate, 1);
    for (const char* word : {"a", "b", "c"}) {
        pool.execute(journal.writer(word));
    }
    pool.shutdown();
    CPPUNIT_ASSERT(pool.isShutdown() && pool.isTerminating() && !pool.isTerminated());
    CPPUNIT_ASSERT_THROW(pool.execute(journal.writer("late")), RejectedExecutionException);
    gate.open();
    ASSERT_TERMINATES(pool);
    ASSERT_TEXT("a b c", journal.text());
    CPPUNIT_ASSERT(gate.interrupts() == 0 && !pool.isTerminating() && pool.getPoolSize() == 0);
}

POOL_CASE(Shutdown, wakesIdleWorkers) {
    TestPool pool(4, 4, 0s, unboundedQueue(), options);
    pool.prestartAllCoreThreads();
    awaitAsleep(pool.submit(systemThreadId).get(patience));
    pool.shutdown();
    ASSERT_TERMINATES(pool);
}

POOL_CASE(Shutdown, reachesWorkersThatLostTheRaceForTheLastTask) {
    Gate busy;
    Gate beforeTake;
    const auto spy = [&](QueueStep step) {
        if (step == QueueStep::take) {
            beforeTake.passUninterruptibly();
        }
    };
    TestPool pool(3, 3, 0s, spyOn(unboundedQueue(), spy), options);
    occupy(pool, busy, 3);
    pool.execute(doNothing());
    pool.shutdown();
    busy.open();
    beforeTake.awaitArrivals(3);
    beforeTake.open();
    ASSERT_TERMINATES(pool);
}

// With shutdownNow this is JDK-6523756.
POOL_CASE(Shutdown, aTaskQueuedJustAfterItIsRejected) {
    for (const bool now : {false, true}) {
        std::function<void()> stop;
        const auto spy = [&](QueueStep step) { step == QueueStep::offer ? stop() : void(); };
        TestPool pool(0, 1, 0s, spyOn(unboundedQueue(), spy), options);
        stop = [&] { now ? void(pool.shutdownNow()) : pool.shutdown(); };
        CPPUNIT_ASSERT_THROW(pool.execute(doNothing()), RejectedExecutionException);
        CPPUNIT_ASSERT(pool.isTerminated() && pool.getQueue().isEmpty());
    }
}

POOL_CASE(ShutdownNow, aTaskThatItReturnsIsNotRejectedToo) {
    std::function<void()> stop;
    const auto spy = [&](QueueStep step) { step == QueueStep::offered ? stop() : void(); };
    TestPool pool(0, 1, 0s, spyOn(unboundedQueue(), spy), options);
    std::vector<Task> returned;
    stop = [&] { returned = pool.shutdownNow(); };
    pool.execute(doNothing());
    CPPUNIT_ASSERT(returned.size() == 1 && pool.isTerminated());
}

POOL_CASE(ShutdownNow, interruptsRunningTasksAndReturnsTheRest) {
    Gate gate;
    Journal journal;
    TestPool pool(2, 2, 0s, boundedQueue(3), options);
    occupy(pool, gate, 2);
    for (const char* word : {"a", "b", "c"}) {
        pool.execute(journal.writer(word));
    }
    std::vector<Task> unrun = pool.shutdownNow();
    CPPUNIT_ASSERT(pool.isShutdown() && pool.getQueue().isEmpty());
    ASSERT_TERMINATES(pool);
    CPPUNIT_ASSERT(gate.interrupts() == 2 && pool.getCompletedTaskCount() == 2);
    ASSERT_TEXT("", journal.text());
    for (Task& task : unrun) {
        task.run();
    }
    ASSERT_TEXT("a b c", journal.text());
}

POOL_CASE(ShutdownNow, followsShutdownAndIsNotUndoneByIt) {
    Gate gate;
    std::atomic<int> runs{0};
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    pool.execute([&] { gate.passUninterruptibly(); });
    gate.awaitArrivals(1);
    pool.execute(increment(runs));
    pool.shutdown();
    CPPUNIT_ASSERT(pool.shutdownNow().size() == 1 && pool.shutdownNow().empty());
    pool.shutdown();
    pool.getQueue().add(increment(runs));
    CPPUNIT_ASSERT(pool.isTerminating());
    gate.open();
    ASSERT_TERMINATES(pool);
    CPPUNIT_ASSERT_EQUAL(0, runs.load());
}

POOL_CASE(ShutdownNow, interruptsATaskWhoseWorkerIsOnlyJustStarting) {
    Gate starting;
    options.threadFactory = [&](Task body) {
        return Thread([&starting, body = std::move(body)]() mutable {
            starting.passUninterruptibly();
            body.run();
        });
    };
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    const Future<bool> interrupted = pool.submit(Thread::interrupted);
    CPPUNIT_ASSERT(pool.shutdownNow().empty());
    starting.open();
    CPPUNIT_ASSERT(interrupted.get(patience));
}

POOL_CASE(ShutdownNow, aTaskMayStopItsOwnPool) {
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    const Future<bool> interrupted = pool.submit([&] {
        pool.shutdownNow();
        return Thread::interrupted();
    });
    CPPUNIT_ASSERT(interrupted.get(patience));
    ASSERT_TERMINATES(pool);
}

POOL_CASE(AwaitTermination, timesOutAndNotEarly) {
    Gate gate;
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    occupy(pool, gate, 1);
    for (const bool shutDown : {false, true}) {
        shutDown ? pool.shutdown() : void();
        CPPUNIT_ASSERT(!pool.awaitTermination(0s) && !pool.awaitTermination(-1ns));
        CPPUNIT_ASSERT(!pool.awaitTermination(std::chrono::hours::min()));
        CPPUNIT_ASSERT(timeOf([&] { CPPUNIT_ASSERT(!pool.awaitTermination(moment)); }) >= moment);
    }
    gate.open();
    ASSERT_TERMINATES(pool);
    CPPUNIT_ASSERT(pool.awaitTermination(0s) && pool.awaitTermination(std::chrono::hours::min()));
}

POOL_CASE(AwaitTermination, isInterruptible) {
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    assertInterruptible([&] { pool.awaitTermination(std::chrono::nanoseconds::max()); });
}

POOL_CASE(AwaitTermination, releasesEveryWaiter) {
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    const auto await = [&] { CPPUNIT_ASSERT(pool.awaitTermination(std::chrono::hours::max())); };
    Background first(await);
    Background second(await);
    first.awaitBlocked();
    second.awaitBlocked();
    pool.shutdown();
    first.join();
    second.join();
}

POOL_CASE(Close, waitsForQueuedTasks) {
    Gate gate;
    std::atomic<int> runs{0};
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    occupy(pool, gate, 1);
    pool.execute(increment(runs));
    const auto close = [&] {
        pool.close();
        CPPUNIT_ASSERT(runs == 1 && pool.isTerminated() && !Thread::interrupted());
    };
    Background first(close);
    Background second(close);
    first.awaitBlocked();
    second.awaitBlocked();
    gate.open();
    first.join();
    second.join();
    close();
}

POOL_CASE(Close, anInterruptStopsThePoolAndStaysSet) {
    Gate gate;
    std::atomic<int> runs{0};
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    // It outlasts the interrupt, so that close() has to wait once more.
    pool.execute([&] { gate.passUninterruptibly(); });
    pool.execute(increment(runs));
    Background closer([&] {
        pool.close();
        CPPUNIT_ASSERT(pool.isTerminated() && Thread::interrupted());
    });
    closer.awaitBlocked();
    closer.interrupt();
    ASSERT_EVENTUALLY(pool.getQueue().isEmpty());
    gate.open();
    closer.join();
    CPPUNIT_ASSERT_EQUAL(0, runs.load());
}

}  // namespace tpe::testing
