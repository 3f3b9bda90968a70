// When the system fails the library in the middle of other work, nothing is hidden, lost or left
// running with no owner.

#include <pthread.h>

#include <thread>

#include "support/allocations.hpp"
#include "support/pools.hpp"
#include "support/scheduler.hpp"
#include "tpe/tpe.hpp"

namespace tpe::testing {

namespace {

// Makes that many threads, and then throws.
ThreadFactory exhaustedAfter(int threads) {
    return [left = std::make_shared<std::atomic<int>>(threads)](Task body) {
        return --*left >= 0 ? Thread(std::move(body)) : throw std::domain_error("exhausted");
    };
}

}  // namespace

POOL_CASE(SecondFailure, aTasksExceptionIsReportedWhenItsWorkerCannotBeReplaced) {
    Journal journal;
    options.threadFactory = exhaustedAfter(1);
    options.uncaughtException = journal.failureWriter();
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    pool.execute(failWith("task"));
    ASSERT_EVENTUALLY(journal.text().ends_with("exhausted"));
    ASSERT_TEXT(isRepaired(options) ? "task exhausted" : "exhausted", journal.text());
}

TEST_CASE(SecondFailure, aTasksExceptionIsReportedWhenTheTerminatedHookThrows) {
    Journal journal;
    TestPool pool(1, 1, 0s, unboundedQueue(),
                  {.terminated = [] { throw std::domain_error("hook"); },
                   .uncaughtException = journal.failureWriter()});
    pool.execute([&] {
        pool.shutdown();
        throw std::domain_error("task");
    });
    ASSERT_TERMINATES(pool);
    pool.close();
    ASSERT_TEXT("task hook", journal.text());
}

// libc++abi cannot let the unwinding of pthread_exit through a catch clause.
#ifdef __GLIBCXX__

POOL_CASE(SecondFailure, pthreadExitSurvivesAFailedReplacement) {
    Journal journal;
    options.threadFactory = exhaustedAfter(1);
    options.uncaughtException = journal.failureWriter();
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    pool.execute([] { pthread_exit(nullptr); });
    ASSERT_EVENTUALLY(journal.text() == "exhausted");
}

#endif

TEST_CASE(SecondFailure, aFutureKeepsItsCauseWithoutMemory) {
    const std::exception_ptr cause = std::make_exception_ptr(std::domain_error("bad"));
    static_cast<void>(Thread::currentThread());
    atEveryAllocation([&](const Starve& starve) {
        const FutureTask future([&] { std::rethrow_exception(cause); });
        starve([&] { future.run(); });
        CPPUNIT_ASSERT(future.exceptionNow() == cause);
        ASSERT_THROWS_SAYING(future.get(), ExecutionException, "bad");
    });
}

POOL_CASE(FailedStart, aScheduleThatThrowsLeavesNoTimer) {
    options.threadFactory = exhaustedAfter(0);
    Scheduler pool(1, options);
    CPPUNIT_ASSERT_THROW(pool.schedule(idle, 1h), std::domain_error);
    for (const PeriodicStart start : periodicStarts) {
        CPPUNIT_ASSERT_THROW(start(pool, idle, 0s, 1ms), std::domain_error);
    }
    CPPUNIT_ASSERT_EQUAL(std::size_t{isRepaired(options) ? 0U : 3U}, pool.getQueue().size());
}

TEST_CASE(FailedStart, aScheduleWhoseTimerHasRunReturnsItsFuture) {
    Journal journal;
    std::atomic<int> runs{0};
    Scheduler pool(2, {.uncaughtException = journal.failureWriter()});
    pool.prestartCoreThread();
    pool.setThreadFactory([&](const Task&) -> Thread {
        CPPUNIT_ASSERT(eventually([&] { return runs == 1; }));
        throw std::domain_error("exhausted");
    });
    pool.schedule(increment(runs), 0s).get(patience);
    ASSERT_TEXT("exhausted", journal.text());
}

POOL_CASE(FailedStart, aPeriodicTaskOutlivesOne) {
    std::atomic<int> threads{0};
    std::atomic<int> beats{0};
    options.threadFactory = [&](Task body) {
        return ++threads != 2 ? Thread(std::move(body)) : throw std::domain_error("not now");
    };
    options.uncaughtException = [](std::exception_ptr&) {};
    Scheduler pool(2, options);
    const auto heartbeat = pool.scheduleAtFixedRate(increment(beats), 0s, 1ms);
    ASSERT_EVENTUALLY(beats >= 5);
    CPPUNIT_ASSERT(!heartbeat.isDone());
}

TEST_CASE(FailedStart, aPeriodicTaskKeepsItsWorkerWhileNoOtherCanStart) {
    std::atomic<int> beats{0};
    std::atomic<int> reports{0};
    Scheduler pool(2, {.threadFactory = exhaustedAfter(1),
                       .uncaughtException = [&](std::exception_ptr&) { ++reports; }});
    pool.scheduleWithFixedDelay(increment(beats), 0s, 1ms);
    ASSERT_EVENTUALLY(beats >= 5 && reports >= 1);
}

TEST_CASE(FailedStart, invokeAnyLeavesNoTaskToRunLater) {
    std::atomic<int> runs{0};
    {
        ThreadPoolExecutor pool(0, 1, 0s, unboundedQueue(), {.threadFactory = exhaustedAfter(0)});
        const std::vector<Job> tasks{[&] { ++runs; }};
        CPPUNIT_ASSERT_THROW(pool.invokeAny(tasks), std::domain_error);
    }
    CPPUNIT_ASSERT_EQUAL(0, runs.load());
}

POOL_CASE(ScheduledExecute, whatItsTaskThrowsReachesTheUncaughtHandler) {
    Journal journal;
    options.uncaughtException = journal.failureWriter();
    Scheduler pool(1, options);
    pool.submit(failWith("held"));
    static_cast<ExecutorService&>(pool).submit(failWith("held too"));
    pool.execute(failWith("unheld"));
    pool.close();
    ASSERT_TEXT(isRepaired(options) ? "unheld" : "", journal.text());
}

// Enough futures to make any queue grow.
TEST_CASE(OutOfMemory, aCompletionServiceGivesOutEveryFuture) {
    TestPool pool(1, 1, 0s, unboundedQueue(), {.threadFactory = refusingFactory()});
    ExecutorCompletionService<void> plain(pool);
    ExecutorCompletionService<void> custom(pool,
                                           std::make_shared<LinkedBlockingQueue<Future<void>>>());
    int failures = 0;
    for (ExecutorCompletionService<void>* const service : {&plain, &custom}) {
        constexpr int count = 600;
        for (int task = 0; task < count; ++task) {
            service->submit(idle);
            Task next = pool.getQueue().take();
            failures += failAllocation(1, [&] { next.run(); }).allocationFailed ? 1 : 0;
        }
        for (int task = 0; task < count; ++task) {
            CPPUNIT_ASSERT(service->poll());
        }
    }
    CPPUNIT_ASSERT(failures > 0);
}

POOL_CASE(OutOfMemory, theDestructorStillDropsAFarTimer) {
    atEveryAllocation([&](const Starve& starve) {
        std::optional<ScheduledThreadPoolExecutor> pool(std::in_place, 1, options);
        const auto periodic = pool->scheduleAtFixedRate(idle, 1h, 1h);
        pool->schedule(idle, 1h).cancel(false);
        starve([&] { pool.reset(); });
        CPPUNIT_ASSERT(periodic.isCancelled());
    });
}

TEST_CASE(OutOfMemory, theDestructorRunsEveryTaskOnAThreadThatIsNewToTheLibrary) {
    const int allocations = atEveryAllocation([](const Starve& starve) {
        std::atomic<int> runs{0};
        std::optional pool(Executors::newFixedThreadPool(1, refusingFactory()));
        pool->execute(increment(runs));
        std::thread([&] { starve([&] { pool.reset(); }); }).join();
        CPPUNIT_ASSERT_EQUAL(1, runs.load());
    });
    CPPUNIT_ASSERT(allocations >= 4);
}

TEST_CASE(OutOfMemory, anInterruptIsNotLost) {
    Thread::currentThread().interrupt();
    std::exception_ptr thrown;
    failAllocation(1, [&] { thrown = thrownBy([] { Thread::sleep(1h); }); });
    ASSERT_TEXT("the thread was interrupted", whatOf(thrown));
}

TEST_CASE(OutOfMemory, aTaskStillGetsItsStopToken) {
    static_cast<void>(Thread::currentThread());
    const int allocations = atEveryAllocation([](const Starve& starve) {
        bool ran = false;
        Task task([&](const std::stop_token&) { ran = true; });
        starve([&] { task.run(); });
        CPPUNIT_ASSERT(ran);
    });
    CPPUNIT_ASSERT(allocations >= 1);
}

TEST_CASE(OutOfMemory, shutdownStillDropsACancelledTaskOfADelayQueue) {
    atEveryAllocation([](const Starve& starve) {
        TestPool pool(1, 1, 0s, std::make_shared<DelayQueue<Task>>());
        pool.prestartCoreThread();
        pool.submit(withDelay(1h, idle)).cancel(false);
        starve([&] { pool.shutdown(); });
        ASSERT_TERMINATES(pool);
    });
}

}  // namespace tpe::testing
