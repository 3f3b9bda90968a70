#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <stdexcept>
#include <system_error>

#include "support/pools.hpp"
#include "support/scheduler.hpp"
#include "support/system.hpp"
#include "tpe/executors.hpp"
#include "tpe/future_task.hpp"

namespace tpe::testing {
namespace {

void runOnThreadWith(ThreadOptions options, const Job& job) {
    Executors::newFixedThreadPool(1, Executors::threadFactory(std::move(options)))
        .submit(job)
        .get();
}

#ifndef TPE_PORTABLE

std::size_t ownStackSize() {
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    std::size_t size = 0;
    pthread_attr_getstacksize(&attributes, &size);
    pthread_attr_destroy(&attributes);
    return size;
}

std::vector<int> ownCpus() {
    cpu_set_t set;
    sched_getaffinity(0, sizeof(set), &set);
    std::vector<int> cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET(static_cast<std::size_t>(cpu), &set)) {
            cpus.push_back(cpu);
        }
    }
    return cpus;
}

#endif

// A task that would have started the thread stays with its caller; a queued one runs at close().
void assertRefusedAndNothingLost(ThreadOptions options, const char* saying) {
    std::atomic<int> runs{0};
    options.onStart = [&] { runs += 100; };
    TestPool pool(1, 1, 0s, unboundedQueue(), {.threadFactory = threadFactory(std::move(options))});
    const FutureTask<void> first(Job([&] { ++runs; }));
    ASSERT_THROWS_SAYING(pool.execute(first), std::system_error, saying);
    CPPUNIT_ASSERT(!first.isDone() && pool.getPoolSize() == 0);
    pool.setCorePoolSize(0);
    ASSERT_THROWS_SAYING(pool.execute(first), std::system_error, saying);
    pool.close();
    CPPUNIT_ASSERT_EQUAL(1, runs.load());
}

}  // namespace

TEST_CASE(ThreadOptions, theNameIsNumbered) {
    const ThreadFactory factory = Executors::threadFactory({.name = "io"});
    ASSERT_TEXT("io-1", factory(doNothing()).getName());
    ASSERT_TEXT("io-2", factory(doNothing()).getName());
    ASSERT_CONTAINS(threadFactory({})(doNothing()).getName(), "pool-", "-thread-1");
}

#ifdef TPE_PORTABLE

TEST_CASE(ThreadOptions, oneThatTheStandardLibraryLacksIsNamed) {
    assertRefusedAndNothingLost({.stackSize = 262'144}, "stackSize 262144:");
    assertRefusedAndNothingLost({.cpus = {0, 1}}, "cpus 0 1:");
    assertRefusedAndNothingLost({.niceness = 0}, "niceness 0:");
}

#else

TEST_CASE(ThreadOptions, theSystemGetsEach) {
    constexpr std::size_t stackSize = std::size_t{256} * 1024;
    constexpr int lowestPriority = 19;
    const std::vector<int> cpus = ownCpus();
    const int niceness = getpriority(PRIO_PROCESS, 0);
    // The C library may round up, or reuse a stack of up to four times the size.
    const auto checkStack = [&] {
        CPPUNIT_ASSERT(ownStackSize() >= stackSize && ownStackSize() <= 4 * stackSize);
    };
    runOnThreadWith({.name = "io"}, [] { ASSERT_TEXT("io-1", systemThreadName()); });
    runOnThreadWith({.stackSize = stackSize}, checkStack);
    runOnThreadWith({.stackSize = stackSize, .cpus = {cpus.back()}, .niceness = lowestPriority},
                    [&] {
                        checkStack();
                        CPPUNIT_ASSERT_EQUAL(std::vector{cpus.back()}, ownCpus());
                        CPPUNIT_ASSERT_EQUAL(lowestPriority, getpriority(PRIO_PROCESS, 0));
                    });
    CPPUNIT_ASSERT(ownCpus() == cpus && getpriority(PRIO_PROCESS, 0) == niceness);
}

TEST_CASE(ThreadOptions, oneThatTheSystemRefusesIsNamed) {
    assertRefusedAndNothingLost({.stackSize = 1}, "stackSize 1:");
    assertRefusedAndNothingLost({.stackSize = std::size_t{1} << 60}, "stackSize");
    assertRefusedAndNothingLost({.cpus = {60'000, 60'001}}, "cpus 60000 60001");
}

TEST_CASE(ThreadOptions, aHigherPriorityNeedsThePrivilege) {
    constexpr int highestPriority = -20;
    bool isPrivileged = false;
    runOnThreadWith({}, [&] { isPrivileged = setpriority(PRIO_PROCESS, 0, highestPriority) == 0; });
    if (isPrivileged) {
        runOnThreadWith({.niceness = highestPriority}, [&] {
            CPPUNIT_ASSERT_EQUAL(highestPriority, getpriority(PRIO_PROCESS, 0));
        });
    } else {
        assertRefusedAndNothingLost({.niceness = highestPriority}, "niceness -20");
    }
}

#endif

TEST_CASE(ThreadOptions, oneThatNoSystemTakesIsABadArgument) {
    const auto make = [](ThreadOptions options) { return threadFactory(std::move(options)); };
    ASSERT_THROWS_SAYING(make({.cpus = {0, -1}}), std::invalid_argument, "cpus", "-1");
    ASSERT_THROWS_SAYING(make({.cpus = {1'000'000}}), std::invalid_argument, "cpus");
    ASSERT_THROWS_SAYING(make({.niceness = 20}), std::invalid_argument, "niceness", "20");
    ASSERT_THROWS_SAYING(make({.niceness = -21}), std::invalid_argument, "niceness");
}

TEST_CASE(ThreadOptions, theHooksEncloseAThreadsWork) {
    Journal journal;
    Gate gate;
    const auto onExit = [&] { journal.write(Thread::interrupted() ? "interrupted" : "exit"); };
    const auto onStart = [&] { journal.write(Thread::currentThread().getName()); };
    Scoped pool(Executors::newFixedThreadPool(
        1, threadFactory({.name = "io", .onStart = onStart, .onExit = onExit})));
    pool.execute([&] {
        gate.passUninterruptibly();
        journal.write("task");
    });
    gate.awaitArrivals(1);
    pool.shutdownNow();
    gate.open();
    pool.close();
    ASSERT_TEXT("io-1 task exit", journal.text());
}

TEST_CASE(ThreadOptions, aHookMayCloseItsOwnPool) {
    Scoped pool(Executors::newFixedThreadPool(1));
    const Job close = [&] { pool.close(); };
    pool.setThreadFactory(threadFactory({.onStart = close, .onExit = close}));
    pool.prestartCoreThread();
    ASSERT_TERMINATES(pool);
}

TEST_CASE(ThreadOptions, aHookThatThrowsIsReportedAndLosesNoTask) {
    Journal journal;
    const Job work = [&] { journal.write("task"); };
    const Job fail = [] { throw std::runtime_error("no licence"); };
    const Job leave = [&] { journal.write("exit"); };
    ASSERT_CONTAINS(stderrOf([&] { runOnThreadWith({.onStart = fail, .onExit = leave}, work); }),
                    "no licence");
    ASSERT_CONTAINS(stderrOf([&] { runOnThreadWith({.onExit = fail}, work); }), "no licence");
    ASSERT_TEXT("task task", journal.text());
}

}  // namespace tpe::testing
