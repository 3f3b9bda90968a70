// A pool that is shut down waits for nothing but work, and its owner may end at any moment.

#include <pthread.h>

#include <array>

#include "support/pools.hpp"
#include "support/scheduler.hpp"
#include "tpe/tpe.hpp"

namespace tpe::testing {

POOL_CASE(CancelledTimer, holdsTerminationOnlyInJava) {
    using Start = Future<void> (*)(ScheduledExecutorService&);
    for (const Start start : std::initializer_list<Start>{
             [](auto& pool) -> Future<void> { return pool.schedule(idle, 1h); },
             [](auto& pool) -> Future<void> { return pool.scheduleAtFixedRate(idle, 1h, 1h); },
             [](auto& pool) -> Future<void> {
                 FutureTask<void> wrapped(idle);
                 pool.schedule(wrapped, 1h);
                 return wrapped;
             }}) {
        Scheduler pool(2, options);
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
        const Future<void> timer = start(pool);
        pool.shutdown();
        timer.cancel(false);
        CPPUNIT_ASSERT_EQUAL(isRepaired(options), pool.getQueue().isEmpty());
        CPPUNIT_ASSERT(!isRepaired(options) || pool.awaitTermination(patience));
    }
}

TEST_CASE(CancelledTimer, inADelayQueueHoldsNoTermination) {
    for (const bool cancelsFirst : {true, false}) {
        TestPool pool(1, 1, 0s, std::make_shared<DelayQueue<Task>>());
        pool.prestartCoreThread();
        const Future<void> timer = pool.submit(withDelay(1h, idle));
        if (cancelsFirst) {
            timer.cancel(false);
        }
        pool.shutdown();
        timer.cancel(false);
        ASSERT_TERMINATES(pool);
    }
}

POOL_CASE(SharedQueue, isRefusedUntilItsPoolHasTerminated) {
    const TaskQueue queue = unboundedQueue();
    TestPool first(1, 1, 0s, queue, options);
    ASSERT_THROWS_SAYING(TestPool(1, 1, 0s, queue), std::invalid_argument, "queue of its own");
    const auto second = [&] {
        const TestPool pool(1, 1, 0s, queue, {.semantics = Semantics::jdk});
    };
    CPPUNIT_ASSERT_EQUAL(isRepaired(options), thrownBy(second) != nullptr);
    first.close();
    CPPUNIT_ASSERT_EQUAL(7, TestPool(1, 1, 0s, queue).submit([] { return 7; }).get(patience));
}

// AddressSanitizer is the judge of these two.
POOL_CASE(Lifetime, theTerminatedHookMayDestroyThePool) {
    using Call = void (*)(ScheduledThreadPoolExecutor&, const Future<void>&);
    options.threadFactory = refusingFactory();
    for (const Call call : std::initializer_list<Call>{
             [](auto& pool, const auto&) { pool.shutdownNow(); },
             [](auto& pool, const auto& timer) {
                 timer.cancel(false);
                 pool.shutdown();
             },
             [](auto& pool, const auto& timer) {
                 pool.shutdown();
                 pool.remove(timer.id());
             },
             [](auto& pool, const auto&) {
                 pool.shutdown();
                 pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
             }}) {
        std::unique_ptr<ScheduledThreadPoolExecutor> pool;
        options.terminated = [&] { pool.reset(); };
        pool = std::make_unique<ScheduledThreadPoolExecutor>(1, options);
        call(*pool, pool->schedule(idle, 1h));
        CPPUNIT_ASSERT(pool == nullptr);
    }
}

POOL_CASE(Lifetime, aDiscardedTaskMayOwnThePool) {
    std::atomic<int> runs{0};
    options.handler = DiscardOldestPolicy{};
    options.threadFactory = refusingFactory();
    auto owner = std::make_shared<ThreadPoolExecutor>(1, 1, 0s, boundedQueue(1), options);
    const std::weak_ptr<void> observer = owner;
    ThreadPoolExecutor& pool = *owner;
    pool.execute([last = std::move(owner)] {});
    pool.execute(increment(runs));
    CPPUNIT_ASSERT(observer.expired() && runs == 0);
}

// The portable platform cannot defer a pthread_cancel, nor libc++abi let it through a catch clause.
#if !defined(TPE_PORTABLE) && defined(__GLIBCXX__)

POOL_CASE(PthreadCancel, ofIdleWorkersCostsNoTask) {
    for (const int laterTasks : {0, 6}) {
        Gate gate;
        std::atomic<int> runs{0};
        std::array<pthread_t, 3> threads{};
        TestPool pool(3, 3, 0s, unboundedQueue(), options);
        for (pthread_t& thread : threads) {
            pool.execute([&] {
                thread = pthread_self();
                gate.pass();
            });
        }
        gate.awaitArrivals(3);
        gate.open();
        ASSERT_EVENTUALLY(pool.getCompletedTaskCount() == 3);
        for (const pthread_t thread : threads) {
            pthread_cancel(thread);
        }
        for (int task = 0; task < laterTasks; ++task) {
            pool.execute([&] {
                pthread_testcancel();
                ++runs;
            });
        }
        pool.close();
        CPPUNIT_ASSERT_EQUAL(laterTasks, runs.load());
    }
}

TEST_CASE(PthreadCancel, thatIsPendingCutsNoCleanUpShort) {
    for (const bool throws : {false, true}) {
        std::atomic<int> cleanUps{0};
        const auto cleanUp = [&] {
            pthread_testcancel();
            ++cleanUps;
        };
        TestPool pool(1, 1, 0s, unboundedQueue(),
                      {.terminated = cleanUp, .uncaughtException = [](std::exception_ptr&) {}});
        pool.execute([&] {
            thread_local const auto atThreadExit = onRelease(cleanUp);
            pool.shutdown();
            pthread_cancel(pthread_self());
            throws ? throw std::domain_error("task") : void();
        });
        ASSERT_TERMINATES(pool);
        pool.close();
        CPPUNIT_ASSERT_EQUAL(2, cleanUps.load());
    }
}

#endif

TEST_CASE(SharedQueue, isNotDrainedByThePoolThatHadItBefore) {
    const TaskQueue queue = unboundedQueue();
    TestPool first(1, 1, 0s, queue);
    first.close();
    TestPool second(1, 1, 0s, queue, {.threadFactory = refusingFactory()});
    second.execute(doNothing());
    CPPUNIT_ASSERT(first.shutdownNow().empty() && queue->size() == 1);
}

// The submitter is held just after its offer, until the task's thread is on its way out.
TEST_CASE(Lifetime, aTaskMayDestroyThePoolBeforeExecuteHasReturned) {
    std::atomic<int> worker{0};
    std::weak_ptr<void> state;
    bool outlastedTheCall = false;
    TaskQueue queue = spyOn(unboundedQueue(), [&](QueueStep step) {
        if (step == QueueStep::offered) {
            ASSERT_EVENTUALLY(worker != 0);
            awaitAsleep(worker);
            outlastedTheCall = !state.expired();
        }
    });
    state = queue;
    auto pool = std::make_unique<ThreadPoolExecutor>(
        1, 1, 0s, std::move(queue), PoolOptions{.terminated = [&] { worker = systemThreadId(); }});
    pool->prestartCoreThread();
    pool->execute([&] { pool.reset(); });
    CPPUNIT_ASSERT(outlastedTheCall);
    ASSERT_EVENTUALLY(state.expired());
}

}  // namespace tpe::testing
