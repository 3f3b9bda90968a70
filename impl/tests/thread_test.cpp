#include "tpe/thread.hpp"

#include <system_error>
#include <thread>

#include "support/allocations.hpp"
#include "support/pools.hpp"
#include "support/system.hpp"

namespace tpe::testing {
namespace {

void runToItsEnd(const Thread& thread) {
    thread.start();
    CPPUNIT_ASSERT(thread.join(patience));
}

}  // namespace

TEST_CASE(Thread, goesFromCreatedToAliveToTerminated) {
    Gate gate;
    const Thread thread(gate.task());
    CPPUNIT_ASSERT(thread.getState() == Thread::State::created && !thread.isAlive());
    thread.join();
    thread.start();
    const bool wasAlive = thread.isAlive();
    gate.open();
    thread.join();
    CPPUNIT_ASSERT(wasAlive && thread.getState() == Thread::State::terminated);
    CPPUNIT_ASSERT(gate.arrivals() == 1 && thread.join(0s));
    CPPUNIT_ASSERT_THROW(thread.start(), IllegalThreadStateException);
}

TEST_CASE(Thread, refusesAnEmptyBodyOrHandle) {
    ASSERT_THROWS_SAYING(Thread(Task(), "idle"), std::invalid_argument, "body is empty");
    CPPUNIT_ASSERT(!Thread() && Thread(nullptr) == Thread());
    CPPUNIT_ASSERT_THROW(Thread().start(), IllegalStateException);
}

TEST_CASE(Thread, mayBeStartedAgainAfterTheSystemRefused) {
    std::atomic<int> runs{0};
    const Thread thread(increment(runs));
    {
        const NoThreadCanStart exhausted;
        CPPUNIT_ASSERT_THROW(thread.start(), std::system_error);
    }
    runToItsEnd(thread);
    CPPUNIT_ASSERT_EQUAL(1, runs.load());
}

TEST_CASE(Thread, runsOnWhenItsLastHandleIsGone) {
    Gate gate;
    std::atomic<int> runs{0};
    Thread([&] {
        gate.pass();
        ++runs;
    }).start();
    gate.open();
    ASSERT_EVENTUALLY(runs == 1);
}

TEST_CASE(Thread, joinTimesOutAndIsInterruptible) {
    Gate gate;
    const Thread thread(gate.task());
    thread.start();
    CPPUNIT_ASSERT(timeOf([&] { CPPUNIT_ASSERT(!thread.join(moment)); }) >= moment);
    assertInterruptible([&] { thread.join(); });
    thread.interrupt();
    CPPUNIT_ASSERT(thread.join(patience) && gate.interrupts() == 1);
}

TEST_CASE(Thread, cannotJoinItself) {
    CPPUNIT_ASSERT_THROW(Thread::currentThread().join(), IllegalThreadStateException);
}

TEST_CASE(Thread, onlyInterruptedClearsTheFlag) {
    const Thread self = Thread::currentThread();
    CPPUNIT_ASSERT(!self.isInterrupted() && !Thread::interrupted());
    self.interrupt();
    self.interrupt();
    CPPUNIT_ASSERT(self.isInterrupted());
    CPPUNIT_ASSERT(self.isInterrupted() && Thread::interrupted());
    CPPUNIT_ASSERT(!self.isInterrupted() && !Thread::interrupted());
}

TEST_CASE(Thread, sleepLastsItsTimeEvenAfterAClearedInterrupt) {
    Thread::currentThread().interrupt();
    Thread::interrupted();
    CPPUNIT_ASSERT(timeOf([] { Thread::sleep(moment); }) >= moment);
    Thread::sleep(std::chrono::hours::min());
}

TEST_CASE(Thread, theLongestSleepsEndOnlyByAnInterrupt) {
    assertInterruptible([] { Thread::sleep(std::chrono::nanoseconds::max()); });
    assertInterruptible([] { Thread::sleep(std::chrono::nanoseconds::max() - 1ns); });
    assertInterruptible([] { Thread::sleep(std::chrono::years(200)); });
}

TEST_CASE(Thread, aThreadOfAnotherLibraryCanBeInterruptedAndJoined) {
    Gate known;
    Thread handle;
    std::exception_ptr failure;
    std::jthread foreign([&] {
        handle = Thread::currentThread();
        known.open();
        known.passUninterruptibly();
        failure = thrownBy([] { Thread::sleep(patience); });
    });
    known.awaitArrivals(1);
    handle.interrupt();
    CPPUNIT_ASSERT(handle.join(patience) && failure);
    CPPUNIT_ASSERT_THROW(std::rethrow_exception(failure), InterruptedException);
}

TEST_CASE(Thread, reportsWhatEscapesItsBody) {
    const Thread thread(failWith("no disk"), "loader");
    ASSERT_TEXT("Exception in thread \"loader\": no disk\n",
                stderrOf([&] { runToItsEnd(thread); }));
}

TEST_CASE(Thread, ofAnotherLibraryLeaksNothingFromItsLastDestructors) {
    struct LateUser {
        ~LateUser() { Thread::currentThread().interrupt(); }
    };
    const auto body = [] {
        thread_local const LateUser first;
        thread_local const LateUser second;
        static_cast<void>(Thread::currentThread());
    };
    const std::int64_t before = liveBytes();
    std::thread(body).join();
    const std::int64_t after = liveBytes();
    CPPUNIT_ASSERT_EQUAL(before, after);
}

// The portable platform tells the system no name.
#ifndef TPE_PORTABLE

TEST_CASE(Thread, theSystemShowsFifteenBytesOfItsNameAndKeepsTheNumber) {
    const std::pair<const char*, const char*> names[] = {
        {"pool-1-thread-1", "pool-1-thread-1"},
        {"pool-1-thread-12", "pool-1-threa-12"},
        {"pool-123-thread-4567", "pool-123-t-4567"},
        {"aVeryLongNameWithNoDash", "aVeryLongNameWi"},
        {"io-aVeryLongSuffixIndeed", "io-aVeryLongSuf"},
    };
    for (const auto& [name, expected] : names) {
        std::string shown;
        const Thread thread([&] { shown = systemThreadName(); }, name);
        runToItsEnd(thread);
        ASSERT_TEXT(expected, shown);
        ASSERT_TEXT(name, thread.getName());
    }
}

TEST_CASE(Thread, mayBeRenamedBeforeItsStartOrByItself) {
    Journal shown;
    const Thread thread([&] {
        shown.write(systemThreadName());
        Thread::currentThread().setName("second");
        shown.write(systemThreadName());
    });
    CPPUNIT_ASSERT(thread.getName().starts_with("Thread-"));
    thread.setName("first");
    runToItsEnd(thread);
    ASSERT_TEXT("first second", shown.text());
    ASSERT_TEXT("second", thread.getName());
}

TEST_CASE(Thread, aLongNameIsCutBetweenCharacters) {
    for (const auto& [name, shown] : {std::pair("ööööööööö", "ööööööö"),
                                      {"工作线程工作线程-12", "工作线程-12"},
                                      {"工作线程工作线程-1", "工作线程-1"}}) {
        std::string seen;
        const Thread thread([&] { seen = systemThreadName(); }, name);
        thread.start();
        thread.join();
        CPPUNIT_ASSERT_EQUAL(std::string(shown), seen);
    }
}

#endif

}  // namespace tpe::testing
