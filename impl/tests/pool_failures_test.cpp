// When an allocation or a move fails, the call throws, and the pool and its queue stay whole.

#include <array>
#include <thread>

#include "support/allocations.hpp"
#include "support/items.hpp"
#include "support/pools.hpp"
#include "support/scheduler.hpp"
#include "tpe/executors.hpp"
#include "tpe/future_task.hpp"

namespace tpe::testing {
namespace {

// It takes a new task, runs what it holds, and terminates.
void assertWhole(ThreadPoolExecutor& pool) {
    pool.setRejectedExecutionHandler(CallerRunsPolicy{});
    CPPUNIT_ASSERT_EQUAL(7, pool.submit([] { return 7; }).get(patience));
    pool.shutdown();
    ASSERT_TERMINATES(pool);
    CPPUNIT_ASSERT(pool.getQueue().isEmpty());
}

// Too large to be held in place.
auto largeIncrement(std::atomic<int>& runs) {
    return [&runs, steps = std::array<int, 20>{1}] { runs += steps[0]; };
}

}  // namespace

TEST_CASE(OutOfMemory, constructionLeaksNothing) {
    static_cast<void>(Thread::currentThread());
    const int allocations = atEveryAllocation([](const Starve& starve) {
        const std::int64_t before = liveBytes();
        starve([] { Executors::newSingleThreadExecutor().shutdown(); });
        const std::int64_t after = liveBytes();
        CPPUNIT_ASSERT(after <= before);
    });
    CPPUNIT_ASSERT(allocations >= 4);
}

// With 0, 1, 2 and 3 tasks ahead of it, the new one starts a core worker, is queued, starts an
// extra worker, and is rejected.
POOL_CASE(OutOfMemory, aTaskRunsExactlyWhenItsSubmitReturns) {
    for (const int ahead : {0, 1, 2, 3}) {
        const int allocations = atEveryAllocation([&](const Starve& starve) {
            Gate gate;
            std::atomic<int> runs{0};
            TestPool pool(1, 2, 1h, boundedQueue(1), options);
            for (int task = 0; task < ahead; ++task) {
                pool.execute(gate.task());
            }
            bool accepted = false;
            starve([&] {
                try {
                    pool.submit(Task(largeIncrement(runs)));
                    accepted = true;
                } catch (const RejectedExecutionException&) {
                    // Expected: `accepted` stays false.
                }
            });
            gate.open();
            assertWhole(pool);
            CPPUNIT_ASSERT_EQUAL(accepted ? 1 : 0, runs.load());
        });
        CPPUNIT_ASSERT(allocations >= 2);
    }
}

POOL_CASE(OutOfMemory, aQueueThatCannotGrowKeepsItsTasks) {
    Gate gate;
    std::atomic<int> runs{0};
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    occupy(pool, gate, 1);
    int failures = 0;
    for (int task = 0; task < 500; ++task) {
        if (failAllocation(1, [&] { pool.execute(increment(runs)); }).threw) {
            ++failures;
            pool.execute(increment(runs));
        }
    }
    gate.open();
    assertWhole(pool);
    CPPUNIT_ASSERT(failures > 0 && runs == 500);
}

POOL_CASE(OutOfMemory, otherCallsLoseNoTask) {
    constexpr void (*calls[])(ThreadPoolExecutor&) = {
        [](ThreadPoolExecutor& pool) { pool.setCorePoolSize(3); },
        [](ThreadPoolExecutor& pool) { pool.setThreadFactory(defaultThreadFactory()); },
        [](ThreadPoolExecutor& pool) { pool.remove(TaskId()); },
        [](ThreadPoolExecutor& pool) { pool.purge(); },
        [](ThreadPoolExecutor& pool) { static_cast<void>(pool.toString()); },
    };
    for (const auto call : calls) {
        atEveryAllocation([&](const Starve& starve) {
            Gate gate;
            std::atomic<int> runs{0};
            TestPool pool(1, 3, 1h, unboundedQueue(), options);
            occupy(pool, gate, 1);
            pool.execute(increment(runs));
            pool.submit(increment(runs)).cancel(false);
            pool.execute(increment(runs));
            starve([&] { call(pool); });
            gate.open();
            assertWhole(pool);
            CPPUNIT_ASSERT_EQUAL(2, runs.load());
        });
    }
}

POOL_CASE(OutOfMemory, shutdownNowReturnsEveryTaskWhenCalledAgain) {
    options.threadFactory = refusingFactory();
    const int allocations = atEveryAllocation([&](const Starve& starve) {
        TestPool pool(1, 1, 0s, unboundedQueue(), options);
        for (int task = 0; task < 20; ++task) {
            pool.execute(doNothing());
        }
        std::vector<Task> unrun;
        if (starve([&] { unrun = pool.shutdownNow(); })) {
            unrun = pool.shutdownNow();
        }
        CPPUNIT_ASSERT_EQUAL(std::size_t{20}, unrun.size());
        CPPUNIT_ASSERT(pool.isTerminated());
    });
    CPPUNIT_ASSERT(allocations >= 1);
}

// On a thread that is new to the library, and so has no record yet.
TEST_CASE(OutOfMemory, theDestructorStillWaits) {
    atEveryAllocation([](const Starve& starve) {
        std::atomic<int> runs{0};
        int runsAfterwards = 0;
        std::thread([&] {
            std::optional<ThreadPoolExecutor> pool(std::in_place, 1, 1, 0s, unboundedQueue());
            pool->execute([&] {
                Thread::sleep(moment);
                ++runs;
            });
            starve([&] { pool.reset(); });
            runsAfterwards = runs;
        }).join();
        ASSERT_EVENTUALLY(runs == 1);
        CPPUNIT_ASSERT_EQUAL(1, runsAfterwards);
    });
}

TEST_CASE(OutOfMemory, aFailingFutureStillFails) {
    const std::exception_ptr cause = std::make_exception_ptr(std::domain_error("bad"));
    static_cast<void>(Thread::currentThread());
    const int allocations = atEveryAllocation([&](const Starve& starve) {
        const FutureTask future([&] { std::rethrow_exception(cause); });
        CPPUNIT_ASSERT(!starve([&] { future.run(); }));
        CPPUNIT_ASSERT_THROW(future.get(0s), ExecutionException);
    });
    CPPUNIT_ASSERT(allocations >= 1);
}

TEST_CASE(OutOfMemory, aFutureTaskThatASchedulerRefusesMayBeTriedAgain) {
    const int allocations = atEveryAllocation([](const Starve& starve) {
        Scheduler pool(1);
        pool.prestartCoreThread();
        const FutureTask future([] { return 1; });
        Task task = future;
        if (starve([&] { pool.execute(std::move(task)); })) {
            pool.execute(future);
        }
        CPPUNIT_ASSERT_EQUAL(1, future.get(patience));
    });
    CPPUNIT_ASSERT(allocations >= 1);
}

TEST_CASE(MovedFromPool, leavesAFutureTaskToBeTriedAgain) {
    ThreadPoolExecutor pool = Executors::newFixedThreadPool(1);
    ThreadPoolExecutor& movedFrom = pool;
    ThreadPoolExecutor heir = std::move(pool);
    const FutureTask future([] { return 1; });
    Task task = future;
    CPPUNIT_ASSERT_THROW(movedFrom.execute(std::move(task)), IllegalStateException);
    heir.execute(future);
    CPPUNIT_ASSERT_EQUAL(1, future.get(patience));
}

POOL_CASE(ThrowingMove, aTaskRunsExactlyWhenItsCallReturns) {
    std::atomic<int> runs{0};
    int accepted = 0;
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    for (int nth = 1; nth <= 3; ++nth) {
        for (const bool bySubmit : {false, true}) {
            auto task = [&runs, fragile = Fragile(1)] { runs += fragile.value(); };
            Fragile::failMove(nth);
            const std::exception_ptr failure = thrownBy([&] {
                bySubmit ? void(pool.submit(std::move(task))) : pool.execute(std::move(task));
            });
            Fragile::failMove(0);
            CPPUNIT_ASSERT_EQUAL(nth == 1, failure != nullptr);
            accepted += failure ? 0 : 1;
        }
    }
    assertWhole(pool);
    CPPUNIT_ASSERT_EQUAL(accepted, runs.load());
}

}  // namespace tpe::testing
