// What Java leaves to its garbage collector: who owns the pool, and when tasks and threads end.

#include <pthread.h>

#include <thread>

#include "support/pools.hpp"

namespace tpe::testing {

static_assert(!std::is_copy_constructible_v<ThreadPoolExecutor> &&
              std::is_nothrow_move_constructible_v<ThreadPoolExecutor> &&
              std::is_nothrow_move_assignable_v<ThreadPoolExecutor>);

POOL_CASE(Lifetime, theDestructorDrainsAndJoins) {
    Gate gate;
    std::atomic<int> runs{0};
    std::atomic<int> threadsEnded{0};
    options.beforeExecute = [&](Thread&, Task&) {
        thread_local const auto atThreadExit = onRelease([&] { ++threadsEnded; });
    };
    {
        ThreadPoolExecutor pool(3, 3, 0s, unboundedQueue(), options);
        occupy(pool, gate, 3);
        for (int task = 0; task < 100; ++task) {
            pool.execute(increment(runs));
        }
        gate.open();
    }
    CPPUNIT_ASSERT(runs == 100 && threadsEnded == 3);
}

POOL_CASE(Lifetime, aMovedHandleKeepsThePoolRunning) {
    Gate gate;
    ThreadPoolExecutor first(1, 1, 0s, unboundedQueue(), options);
    occupy(first, gate, 1);
    const TestPool second(std::move(first));
    CPPUNIT_ASSERT(second.getActiveCount() == 1 && !second.isShutdown());
    // NOLINTNEXTLINE(bugprone-use-after-move): that is the mistake under test
    ASSERT_THROWS_SAYING(first.execute(doNothing()), IllegalStateException, "moved from");
}

POOL_CASE(Lifetime, assignmentClosesTheOldPool) {
    Journal journal;
    options.terminated = [&] { journal.write("terminated"); };
    ThreadPoolExecutor pool(1, 1, 0s, unboundedQueue(), options);
    pool.execute(journal.writer("old"));
    pool = ThreadPoolExecutor(2, 2, 0s, unboundedQueue());
    ASSERT_TEXT("old terminated", journal.text());
    ThreadPoolExecutor& same = pool;
    pool = std::move(same);
    CPPUNIT_ASSERT(pool.getCorePoolSize() == 2 && !pool.isShutdown());
}

POOL_CASE(Lifetime, aTaskMayCloseItsOwnPool) {
    TestPool pool(2, 2, 0s, unboundedQueue(), options);
    pool.submit([&] { pool.close(); }).get(patience);
    ASSERT_TERMINATES(pool);
}

POOL_CASE(Lifetime, aTaskMayDropTheLastOwnerOfItsPool) {
    Gate gate;
    Journal journal;
    Thread worker;
    options.threadFactory = [&](Task body) { return worker = Thread(std::move(body)); };
    options.terminated = [&] { journal.write("terminated"); };
    TaskQueue queue = unboundedQueue();
    const std::weak_ptr<void> state = queue;
    auto pool = std::make_shared<ThreadPoolExecutor>(1, 1, 0s, std::move(queue), options);
    pool->execute([&gate, pool] { gate.pass(); });
    pool->execute(journal.writer("queued"));
    pool.reset();
    gate.open();
    CPPUNIT_ASSERT(worker.join(patience) && state.expired());
    ASSERT_TEXT("queued terminated", journal.text());
}

POOL_CASE(Lifetime, aTaskMayOwnAnotherPool) {
    std::atomic<int> runs{0};
    TestPool outer(1, 1, 0s, unboundedQueue(), options);
    const Future<int> seen = outer.submit([&] {
        ThreadPoolExecutor(1, 1, 0s, unboundedQueue(), options).execute(increment(runs));
        return runs.load();
    });
    CPPUNIT_ASSERT_EQUAL(1, seen.get(patience));
}

POOL_CASE(Lifetime, aThreadLocalPoolDrainsWhenItsThreadEnds) {
    std::atomic<int> runs{0};
    const auto body = [&] {
        thread_local ThreadPoolExecutor pool(1, 1, 0s, unboundedQueue(), options);
        pool.execute([&runs, &owner = pool] {
            runs += eventually([&] { return owner.isShutdown(); }) ? 1 : 0;
        });
    };
    std::thread(body).join();
    const Thread thread(body);
    thread.start();
    thread.join();
    CPPUNIT_ASSERT_EQUAL(2, runs.load());
}

// libc++abi cannot let the unwinding of pthread_exit through a catch clause.
#ifdef __GLIBCXX__

POOL_CASE(Lifetime, pthreadExitInATaskCostsOnlyItsThread) {
    Journal journal;
    std::atomic<int> threads{0};
    options.threadFactory = countingFactory(threads);
    options.afterExecute = [](Task&, const std::exception_ptr&) {};
    options.uncaughtException = journal.failureWriter();
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    pool.execute([] { pthread_exit(nullptr); });
    const Future<void> abandoned = pool.submit([] { pthread_exit(nullptr); });
    CPPUNIT_ASSERT_EQUAL(7, pool.submit([] { return 7; }).get(patience));
    CPPUNIT_ASSERT_EQUAL(options.semantics == Semantics::repaired, abandoned.isCancelled());
    pool.close();
    CPPUNIT_ASSERT(threads == 3 && pool.getCompletedTaskCount() == 3 && journal.text().empty());
}

#endif

POOL_CASE(Lifetime, capturesAreFreedWhenTheTaskEnds) {
    std::atomic<int> freed{0};
    const auto capture = [&] { return onRelease([&] { ++freed; }); };
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    pool.execute([held = capture()] {});
    ASSERT_EVENTUALLY(freed == 1);

    const Future<int> succeeded = pool.submit([held = capture()] { return 1; });
    succeeded.get(patience);
    CPPUNIT_ASSERT_EQUAL(2, freed.load());

    const Future<void> failed = pool.submit([held = capture()] { throw std::domain_error("x"); });
    CPPUNIT_ASSERT_THROW(failed.get(patience), ExecutionException);
    CPPUNIT_ASSERT_EQUAL(3, freed.load());

    Gate gate;
    pool.execute(gate.task());
    const Future<void> cancelled = pool.submit([held = capture()] {});
    cancelled.cancel(false);
    gate.open();
    pool.close();
    CPPUNIT_ASSERT_EQUAL(4, freed.load());
}

// While a task is destroyed, another thread takes the pool's lock and both of the queue's.
POOL_CASE(Lifetime, noTaskIsDestroyedUnderALock) {
    Gate gate;
    std::atomic<int> destroyedFreely{0};
    options.handler = DiscardPolicy{};
    TestPool pool(1, 1, 0s, boundedQueue(1), options);
    const auto useEveryLock = [&] {
        Background other([&] {
            static_cast<void>(pool.toString());
            pool.remove(TaskId());
        });
        other.join();
        ++destroyedFreely;
    };
    const auto submit = [&] { return pool.submit([held = onRelease(useEveryLock)] {}); };
    occupy(pool, gate, 1);
    pool.remove(submit().id());
    submit().cancel(false);
    pool.purge();
    submit();
    pool.getQueue().clear();
    submit();
    submit();
    pool.setRejectedExecutionHandler(DiscardOldestPolicy{});
    submit();
    pool.shutdownNow();
    CPPUNIT_ASSERT_EQUAL(6, destroyedFreely.load());
}

}  // namespace tpe::testing
