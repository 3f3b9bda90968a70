#include "support/full_pool.hpp"
#include "support/scheduler.hpp"

namespace tpe::testing {
namespace {

// Gives a pool a task that it refuses. Only `execute` returns an empty handle.
using Submission = std::function<Future<void>()>;

std::vector<Submission> submissionsTo(ExecutorService& pool) {
    return {
        [&] {
            pool.execute(idle);
            return Future<void>();
        },
        [&] { return pool.submit(idle); },
    };
}

void assertEachReachesTheHandlerOnce(ThreadPoolExecutor& pool,
                                     const std::vector<Submission>& submissions) {
    const std::string countsBefore = pool.toString();
    for (const Submission& submit : submissions) {
        std::vector<Task> refused;
        pool.setRejectedExecutionHandler([&](Task task, const ThreadPoolExecutor& refuser) {
            CPPUNIT_ASSERT(&refuser == &pool);
            refused.push_back(std::move(task));
        });
        const Future<void> future = submit();
        CPPUNIT_ASSERT(refused.size() == 1);
        CPPUNIT_ASSERT(!future.valid() || (refused[0] == future.id() && !future.isDone()));
    }
    pool.setRejectedExecutionHandler(AbortPolicy{});
    CPPUNIT_ASSERT_EQUAL(countsBefore, pool.toString());
}

// The pool's one worker is held at the gate, and ignores interrupts.
void assertRefusesFromShutdownOn(ThreadPoolExecutor& pool, Gate& gate,
                                 const std::vector<Submission>& submissions) {
    pool.shutdown();
    assertEachReachesTheHandlerOnce(pool, submissions);
    pool.shutdownNow();
    assertEachReachesTheHandlerOnce(pool, submissions);
    gate.open();
    ASSERT_TERMINATES(pool);
    assertEachReachesTheHandlerOnce(pool, submissions);
}

}  // namespace

POOL_CASE(Rejection, abortThrowsAndDescribesThePool) {
    FullPool full(options, 2, AbortPolicy{});
    ASSERT_THROWS_SAYING(full.execute("c"), RejectedExecutionException, "rejected from",
                         "Running, pool size = 1, active threads = 1, queued tasks = 2");
    CPPUNIT_ASSERT_THROW(full.pool.submit(doNothing()), RejectedExecutionException);
    CPPUNIT_ASSERT(full.pool.getTaskCount() == 3);
    ASSERT_TEXT("a b", full.finish());
    ASSERT_THROWS_SAYING(full.execute("d"), RejectedExecutionException, "Terminated");
}

POOL_CASE(Rejection, callerRunsOnTheCallingThread) {
    FullPool full(options, 2, CallerRunsPolicy{});
    full.execute("c");
    CPPUNIT_ASSERT(full.pool.submit(Thread::currentThread).resultNow() == Thread::currentThread());
    ASSERT_THROWS_SAYING(full.pool.execute(failWith("mine")), std::runtime_error, "mine");
    ASSERT_TEXT("c a b", full.finish());
    CPPUNIT_ASSERT(full.pool.getCompletedTaskCount() == 3);
}

POOL_CASE(Rejection, discardDropsTheNewTask) {
    FullPool full(options, 2, DiscardPolicy{});
    full.execute("c");
    ASSERT_TEXT("a b", full.finish());
}

POOL_CASE(Rejection, discardOldestDropsTheHeadOfTheQueue) {
    FullPool full(options, 2, DiscardOldestPolicy{});
    full.execute("c");
    ASSERT_TEXT("b c", full.finish());
}

POOL_CASE(Rejection, afterShutdownThreePoliciesDropTheTaskSilently) {
    for (const RejectedExecutionHandler& policy : std::initializer_list<RejectedExecutionHandler>{
             CallerRunsPolicy{}, DiscardPolicy{}, DiscardOldestPolicy{}}) {
        FullPool full(options, 2, policy);
        full.pool.shutdown();
        full.execute("c");
        ASSERT_TEXT("a b", full.finish());
    }
}

POOL_CASE(Rejection, discardOldestOnAHandOffRejects) {
    Gate gate;
    options.handler = DiscardOldestPolicy{};
    TestPool pool(1, 1, 0s, handoffQueue(), options);
    occupy(pool, gate, 1);
    ASSERT_THROWS_SAYING(pool.execute(doNothing()), RejectedExecutionException, "saturated");
}

POOL_CASE(Rejection, discardOldestTriesAgainWhenOthersKeepRefillingTheQueue) {
    Gate gate;
    const TaskQueue queue = boundedQueue(1);
    int thefts = 0;
    const auto stealAndRefill = [&](QueueStep step) {
        if (step == QueueStep::poll && thefts < 5) {
            thefts += queue->poll() ? 1 : 0;
        } else if (step == QueueStep::offer && thefts < 5) {
            static_cast<void>(queue->offer(doNothing()));
        }
    };
    options.handler = DiscardOldestPolicy{};
    TestPool pool(1, 1, 0s, spyOn(queue, stealAndRefill), options);
    occupy(pool, gate, 1);
    const Future<void> accepted = pool.submit(doNothing());
    CPPUNIT_ASSERT(thefts == 5 && queue->contains(accepted.id()));
}

POOL_CASE(Rejection, aHandlerGetsTheTaskIntactAndThePool) {
    Task kept;
    const ThreadPoolExecutor* seen = nullptr;
    FullPool full(options, 2, [&](Task task, const ThreadPoolExecutor& pool) {
        kept = std::move(task);
        seen = &pool;
    });
    Task task = full.journal.writer("c");
    const TaskId id = task.id();
    full.pool.execute(std::move(task));
    CPPUNIT_ASSERT(kept == id && seen == &full.pool);
    kept.run();
    ASSERT_TEXT("c a b", full.finish());
}

POOL_CASE(Rejection, theHandlerGetsEachRefusedTaskOnceInEveryState) {
    Gate gate;
    TestPool pool(1, 1, 0s, boundedQueue(1), options);
    pool.execute([&] { gate.passUninterruptibly(); });
    gate.awaitArrivals(1);
    pool.execute(doNothing());
    assertEachReachesTheHandlerOnce(pool, submissionsTo(pool));
    assertRefusesFromShutdownOn(pool, gate, submissionsTo(pool));
}

POOL_CASE(Rejection, aScheduledPoolsHandlerGetsEachRefusedTimerOnce) {
    Gate gate;
    Scheduler pool(1, options);
    pool.execute([&] { gate.passUninterruptibly(); });
    gate.awaitArrivals(1);
    std::vector<Submission> submissions = submissionsTo(pool);
    submissions.emplace_back([&] { return pool.submit(idle); });
    submissions.emplace_back([&] { return pool.schedule(idle, 1h); });
    for (const auto start : periodicStarts) {
        submissions.emplace_back([&, start] { return start(pool, idle, 0s, 1h); });
    }
    assertRefusesFromShutdownOn(pool, gate, submissions);
}

POOL_CASE(Rejection, oneCallableMayBeGivenAgainAfterARefusal) {
    Gate gate;
    std::atomic<int> runs{0};
    const Job count = [&] { ++runs; };
    TestPool pool(1, 1, 0s, boundedQueue(2), options);
    occupy(pool, gate, 1);
    pool.execute(count);
    pool.execute(count);
    CPPUNIT_ASSERT_THROW(pool.execute(count), RejectedExecutionException);
    gate.open();
    ASSERT_EVENTUALLY(runs == 2);
    pool.execute(count);
    pool.close();
    CPPUNIT_ASSERT_EQUAL(3, runs.load());
}

// As a handler of one's own does when it falls back on one of them.
POOL_CASE(Rejection, aPolicyMayBeCalledOnAPoolThatHasRoom) {
    Journal journal;
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    CPPUNIT_ASSERT_THROW(AbortPolicy()(journal.writer("aborted"), pool),
                         RejectedExecutionException);
    DiscardPolicy()(journal.writer("discarded"), pool);
    CallerRunsPolicy()(journal.writer("run"), pool);
    ASSERT_TEXT("run", journal.text());
    CPPUNIT_ASSERT(pool.getTaskCount() == 0 && pool.getLargestPoolSize() == 0);
}

POOL_CASE(Rejection, aHandlerMayBlockUntilThereIsRoom) {
    FullPool full(options, 2, [](Task task, const ThreadPoolExecutor& pool) {
        pool.getQueue().put(std::move(task));
    });
    Background producer([&] { full.execute("c"); });
    producer.awaitBlocked();
    full.gate.open();
    producer.join();
    ASSERT_TEXT("a b c", full.finish());
}

POOL_CASE(Rejection, aHandlerMayReplaceItself) {
    FullPool full(options, 2,
                  [calls = std::make_shared<int>(0)](Task& task, ThreadPoolExecutor& pool) {
                      pool.setRejectedExecutionHandler(CallerRunsPolicy{});
                      CPPUNIT_ASSERT_EQUAL(1, ++*calls);
                      pool.execute(std::move(task));
                  });
    full.execute("c");
    ASSERT_TEXT("c a b", full.finish());
}

POOL_CASE(Rejection, aHandOffRefusesBeforeTheIdleWorkerWaitsAgain) {
    Gate beforeTake;
    const auto spy = [&](QueueStep step) { step == QueueStep::take ? beforeTake.pass() : void(); };
    TestPool pool(1, 1, 0s, spyOn(handoffQueue(), spy), options);
    pool.execute(doNothing());
    beforeTake.awaitArrivals(1);
    ASSERT_THROWS_SAYING(pool.execute(doNothing()), RejectedExecutionException,
                         "active threads = 0");
}

// A stated limit: getQueue() starts no worker.
POOL_CASE(Rejection, aTaskAddedAfterTheLastWorkerRetiredIsStranded) {
    std::atomic<int> runs{0};
    Gate gate;
    Thread worker;
    options.threadFactory = [&](Task body) { return worker = Thread(std::move(body)); };
    options.handler = [&](Task task, const ThreadPoolExecutor& pool) {
        gate.open();
        // Only once its thread has ended has a worker taken its last look at the queue.
        CPPUNIT_ASSERT(worker.join(patience));
        pool.getQueue().put(std::move(task));
    };
    TestPool pool(0, 1, 0s, boundedQueue(1), options);
    occupy(pool, gate, 1);
    pool.execute(doNothing());
    pool.execute(increment(runs));
    CPPUNIT_ASSERT(pool.getPoolSize() == 0 && pool.getQueue().size() == 1 && runs == 0);
}

}  // namespace tpe::testing
