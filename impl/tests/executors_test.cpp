#include "tpe/executors.hpp"

#include "support/pools.hpp"
#include "support/system.hpp"

namespace tpe::testing {
namespace {

std::string threadName() {
    return Thread::currentThread().getName();
}

}  // namespace

TEST_CASE(Executors, aFixedPoolQueuesWhatItsThreadsCannotTake) {
    Gate gate;
    Scoped pool(Executors::newFixedThreadPool(2));
    occupy(pool, gate, 2);
    pool.execute(doNothing());
    CPPUNIT_ASSERT(pool.getCorePoolSize() == 2 && pool.getMaximumPoolSize() == 2);
    CPPUNIT_ASSERT(pool.getQueue().remainingCapacity() == unbounded - 1);
    ASSERT_THROWS_SAYING(static_cast<void>(Executors::newFixedThreadPool(0)), std::invalid_argument,
                         "nThreads is 0");
}

TEST_CASE(Executors, aCachedPoolReusesAnIdleThreadAndElseGrows) {
    Gate gate;
    Scoped pool(Executors::newCachedThreadPool());
    CPPUNIT_ASSERT(pool.getCorePoolSize() == 0 && pool.getMaximumPoolSize() == unbounded);
    CPPUNIT_ASSERT(pool.getKeepAliveTime() == 1min);
    awaitAsleep(pool.submit(systemThreadId).get(patience));
    occupy(pool, gate, 1);
    CPPUNIT_ASSERT_EQUAL(1, pool.getPoolSize());
    occupy(pool, gate, 4);
    CPPUNIT_ASSERT_EQUAL(5, pool.getPoolSize());
}

TEST_CASE(Executors, aSingleThreadExecutorKeepsOrderEvenPastAFailure) {
    Journal journal;
    {
        auto single =
            Executors::newSingleThreadExecutor({.uncaughtException = [](std::exception_ptr&) {}});
        static_assert(!std::is_base_of_v<ThreadPoolExecutor, decltype(single)>);
        single.execute(journal.writer("a"));
        single.execute(failWith("b"));
        single.execute(journal.writer("c"));
        single.submit(journal.writer("d"));
    }
    ASSERT_TEXT("a c d", journal.text());
}

TEST_CASE(Executors, eachTakesAThreadFactory) {
    const ThreadFactory named = [](Task body) { return Thread(std::move(body), "mine"); };
    ASSERT_TEXT("mine", Executors::newFixedThreadPool(1, named).submit(threadName).get());
    ASSERT_TEXT("mine", Executors::newCachedThreadPool(named).submit(threadName).get());
    ASSERT_TEXT("mine", Executors::newSingleThreadExecutor(named).submit(threadName).get());

    using Bad = std::invalid_argument;
    CPPUNIT_ASSERT_THROW(Executors::newFixedThreadPool(1, ThreadFactory()).close(), Bad);
    CPPUNIT_ASSERT_THROW(Executors::newCachedThreadPool(ThreadFactory()).close(), Bad);
    CPPUNIT_ASSERT_THROW(Executors::newSingleThreadExecutor(ThreadFactory()).close(), Bad);
}

TEST_CASE(Executors, theWaitForAHeldTaskTimesOutOrIsInterruptedOnEach) {
    const auto check = [](ExecutorService&& service) {
        Gate gate;
        const Future<void> future = service.submit(gate.task());
        CPPUNIT_ASSERT_THROW(future.get(moment), TimeoutException);
        assertInterruptible([&] { future.get(); });
        gate.open();
        future.get(patience);
    };
    check(Executors::newFixedThreadPool(1));
    check(Executors::newCachedThreadPool());
    check(Executors::newSingleThreadExecutor());
    check(Executors::newScheduledThreadPool(1));
    check(Executors::newSingleThreadScheduledExecutor());
}

TEST_CASE(Executors, theDefaultFactoryNumbersPoolsAndThreads) {
    const ThreadFactory factory = Executors::defaultThreadFactory();
    const Thread first = factory(doNothing());
    CPPUNIT_ASSERT(first.getState() == Thread::State::created);
    const int pool = std::stoi(first.getName().substr(std::string("pool-").size()));
    const auto nameOf = [](int poolNumber, int thread) {
        return "pool-" + std::to_string(poolNumber) + "-thread-" + std::to_string(thread);
    };
    CPPUNIT_ASSERT_EQUAL(nameOf(pool, 1), first.getName());
    CPPUNIT_ASSERT_EQUAL(nameOf(pool, 2), factory(doNothing()).getName());

    auto next = Executors::newFixedThreadPool(1);
    CPPUNIT_ASSERT_EQUAL(nameOf(pool + 1, 1), next.submit(threadName).get());
#ifndef TPE_PORTABLE
    const std::string shown = next.submit(systemThreadName).get();
    CPPUNIT_ASSERT(shown.starts_with("pool-" + std::to_string(pool + 1)) && shown.ends_with("-1"));
#endif
}

TEST_CASE(Unconfigurable, passesEveryCallOn) {
    Gate gate;
    const auto pool = std::make_shared<TestPool>(1, 1, 0s, unboundedQueue());
    UnconfigurableExecutorService service(pool);
    occupy(service, gate, 1);
    service.execute(doNothing());
    CPPUNIT_ASSERT(!service.isShutdown() && !service.awaitTermination(0s));
    service.shutdown();
    CPPUNIT_ASSERT(pool->isShutdown() && service.isShutdown() && !service.isTerminated());
    CPPUNIT_ASSERT(service.shutdownNow().size() == 1);
    service.close();
    CPPUNIT_ASSERT(service.isTerminated());
    CPPUNIT_ASSERT_THROW(UnconfigurableExecutorService(nullptr), std::invalid_argument);
}

TEST_CASE(Unconfigurable, movesLikeAPool) {
    std::atomic<int> runs{0};
    auto first = Executors::newSingleThreadExecutor();
    auto second = std::move(first);
    // NOLINTNEXTLINE(bugprone-use-after-move): that is the mistake under test
    CPPUNIT_ASSERT_THROW(first.shutdown(), IllegalStateException);
    second.execute(increment(runs));
    second = Executors::newSingleThreadExecutor();
    CPPUNIT_ASSERT(runs == 1 && !second.isShutdown());
}

TEST_CASE(Unconfigurable, aTaskMayUseItWhileItIsBeingDestroyed) {
    Future<bool> sawShutdown;
    {
        auto single = Executors::newSingleThreadExecutor();
        sawShutdown =
            single.submit([&] { return eventually([&] { return single.isShutdown(); }); });
    }
    CPPUNIT_ASSERT(sawShutdown.resultNow());
}

}  // namespace tpe::testing
