// BlockPolicy and the snapshot, on real threads. Their races are searched in properties/components.

#include "support/chains.hpp"
#include "support/full_pool.hpp"
#include "support/scheduler.hpp"
#include "tpe/future_task.hpp"

namespace tpe::testing {
namespace {

void awaitBlocked(const FullPool& full, const Background& submitter) {
    ASSERT_EVENTUALLY(full.pool.snapshot().blockedSubmitters == 1);
    submitter.awaitBlocked();
}

}  // namespace

POOL_CASE(BlockPolicy, waitsForRoom) {
    for (const int capacity : {0, 1}) {
        FullPool full(options, capacity, BlockPolicy{});
        Background submitter([&] { full.execute("late"); });
        awaitBlocked(full, submitter);
        full.gate.open();
        submitter.join();
        ASSERT_TEXT(capacity == 0 ? "late" : "a late", full.finish());
        CPPUNIT_ASSERT_EQUAL(0, full.pool.snapshot().blockedSubmitters);
    }
}

POOL_CASE(BlockPolicy, timesOutAndLeavesAFutureTaskUntouched) {
    FullPool full(options, 1, BlockPolicy{moment});
    const FutureTask<void> late(idle);
    const auto waited = timeOf([&] {
        ASSERT_THROWS_SAYING(full.pool.execute(late), RejectedExecutionException, "timed out");
    });
    CPPUNIT_ASSERT(waited >= moment && !late.isDone());
    full.pool.setRejectedExecutionHandler(BlockPolicy{-1s});
    CPPUNIT_ASSERT_THROW(full.pool.execute(idle), RejectedExecutionException);
    ASSERT_TEXT("a", full.finish());
}

POOL_CASE(BlockPolicy, aShutdownEndsTheWaitAndLeavesNoInterrupt) {
    for (const int capacity : {0, 1}) {
        FullPool full(options, capacity, BlockPolicy{});
        Background submitter([&] {
            ASSERT_THROWS_SAYING(full.execute("late"), RejectedExecutionException, "shut down");
            CPPUNIT_ASSERT(!Thread::interrupted());
        });
        awaitBlocked(full, submitter);
        full.pool.shutdown();
        submitter.join();
        ASSERT_TEXT(capacity == 0 ? "" : "a", full.finish());
    }
}

POOL_CASE(BlockPolicy, anInterruptEndsTheWait) {
    FullPool full(options, 1, BlockPolicy{});
    assertInterruptible([&] { full.execute("late"); });
    ASSERT_TEXT("a", full.finish());
}

POOL_CASE(BlockPolicy, anInterruptFailsAContinuationAndStaysSet) {
    FullPool full(options, 1, BlockPolicy{});
    Thread::currentThread().interrupt();
    const Future<int> dependent = ready(1).then(full.pool, plusOne);
    CPPUNIT_ASSERT(Thread::interrupted());
    CPPUNIT_ASSERT_THROW(std::rethrow_exception(dependent.exceptionNow()), InterruptedException);
}

POOL_CASE(BlockPolicy, aHigherMaximumIsRoom) {
    FullPool full(options, 0, BlockPolicy{});
    Background submitter([&] { full.pool.submit(idle).get(); });
    awaitBlocked(full, submitter);
    full.pool.setMaximumPoolSize(2);
    submitter.join();
    CPPUNIT_ASSERT_EQUAL(2, full.pool.getLargestPoolSize());
}

POOL_CASE(BlockPolicy, doesNotWaitForAWorkerThatCannotStart) {
    options.threadFactory = refusingFactory();
    options.handler = BlockPolicy{};
    TestPool pool(0, 1, 0s, handoffQueue(), options);
    ASSERT_THROWS_SAYING(pool.execute(idle), RejectedExecutionException, "no worker");
}

POOL_CASE(BlockPolicy, theLastWorkerRunsItsTaskRatherThanWaitForItself) {
    options.handler = BlockPolicy{};
    Journal journal;
    TestPool pool(1, 1, 0s, handoffQueue(), options);
    const Job nest = [&] {
        pool.execute(journal.writer("inner"));
        journal.write("outer");
    };
    pool.submit(nest).get(patience);
    ASSERT_TEXT("inner outer", journal.text());
}

POOL_CASE(Snapshot, holdsEachGauge) {
    FullPool full(options, 3, DiscardPolicy{});
    full.pool.execute(idle);
    full.pool.setMaximumPoolSize(5);
    PoolSnapshot expected{.corePoolSize = 1,
                          .maximumPoolSize = 5,
                          .poolSize = 1,
                          .largestPoolSize = 1,
                          .activeCount = 1,
                          .queueSize = 3,
                          .taskCount = 4,
                          .rejectedCount = 1,
                          .discardedCount = 1};
    CPPUNIT_ASSERT(full.pool.snapshot() == expected);
    full.finish();
    expected.poolSize = expected.activeCount = 0;
    expected.queueSize = 0;
    expected.completedTaskCount = 4;
    CPPUNIT_ASSERT(full.pool.snapshot() == expected);
}

POOL_CASE(Snapshot, countsWhatEachPolicyDrops) {
    struct Case {
        RejectedExecutionHandler handler;
        int droppedWhenFull;
        int droppedAfterShutdown;
    };
    for (const Case& each : {Case{AbortPolicy{}, 0, 0},
                             {BlockPolicy{0s}, 0, 0},
                             {CallerRunsPolicy{}, 0, 1},
                             {DiscardPolicy{}, 1, 1},
                             {DiscardOldestPolicy{}, 1, 1}}) {
        FullPool full(options, 1, each.handler);
        static_cast<void>(thrownBy([&] { full.pool.execute(idle); }));
        CPPUNIT_ASSERT(full.pool.snapshot().discardedCount == each.droppedWhenFull);
        full.pool.shutdown();
        static_cast<void>(thrownBy([&] { full.pool.execute(idle); }));
        const PoolSnapshot last = full.pool.snapshot();
        CPPUNIT_ASSERT(last.rejectedCount == 2);
        CPPUNIT_ASSERT(last.discardedCount == each.droppedWhenFull + each.droppedAfterShutdown);
    }
}

}  // namespace tpe::testing
