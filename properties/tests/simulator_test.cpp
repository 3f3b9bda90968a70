// The simulated platform itself: programs that must fail, and programs that must not.

#include <string>

#include "sim/schedule.hpp"
#include "testing/test_case.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/sim.hpp"

namespace {

using namespace std::chrono_literals;
using tpe::Thread;
using tpe::detail::Locked;
using tpe::detail::platform::Atomic;
using tpe::detail::platform::Mutex;
namespace sim = tpe::sim;

void assertHolds(const sim::Result& result) {
    CPPUNIT_ASSERT_MESSAGE(result.report(), result.ok());
}

void assertFailsSaying(const std::string& words, const sim::Result& result) {
    CPPUNIT_ASSERT(!result.ok());
    CPPUNIT_ASSERT_MESSAGE(result.report(), result.report().find(words) != std::string::npos);
}

void inParallel(tpe::Task first, tpe::Task second) {
    auto pool = tpe::Executors::newFixedThreadPool(2);
    pool.execute(std::move(first));
    pool.execute(std::move(second));
}

void lostUpdate() {
    Atomic<int> count{0};
    const auto increment = [&] { count.store(count.load() + 1); };
    inParallel(increment, increment);
    sim::require(count.load() == 2, "both increments count");
}

void pollsTooBriefly() {
    tpe::LinkedBlockingQueue<int> queue;
    inParallel([&] { queue.put(1); },
               [&] { sim::require(queue.poll(1s).has_value(), "the item comes in time"); });
}

}  // namespace

TEST_CASE(Simulator, eachStrategyFindsALostUpdate) {
    for (const auto strategy : {sim::Strategy::random, sim::Strategy::pct, sim::Strategy::mixed}) {
        assertFailsSaying("both increments count",
                          sim::check(lostUpdate, {.strategy = strategy, .schedules = 10'000}));
    }
}

TEST_CASE(Simulator, passesAnAtomicIncrementAndSaysThatItSampled) {
    const sim::Result result = sim::check([] {
        Atomic<int> count{0};
        inParallel([&] { count.fetch_add(1); }, [&] { count.fetch_add(1); });
        sim::require(count.load() == 2);
    });
    assertHolds(result);
    CPPUNIT_ASSERT_EQUAL(std::string("no failure in a sample of 1000 schedules"), result.report());
}

TEST_CASE(Simulator, theSameSeedGivesTheSameSchedule) {
    const std::string schedule = sim::check(lostUpdate, {.seed = 7}).schedule();
    CPPUNIT_ASSERT_EQUAL(schedule, sim::check(lostUpdate, {.seed = 7}).schedule());
    CPPUNIT_ASSERT(schedule != sim::check(lostUpdate, {.seed = 8}).schedule());
}

TEST_CASE(Simulator, replaysAFailure) {
    const std::string schedule = sim::check(lostUpdate).schedule();
    assertFailsSaying("both increments count", sim::replay(schedule, lostUpdate));
}

TEST_CASE(Simulator, replayNoticesAnotherProgram) {
    assertFailsSaying("does not follow", sim::replay(sim::check(lostUpdate).schedule(), [] {}));
}

TEST_CASE(Simulator, reportsADeadlockWithThePlacesOfTheWaits) {
    const sim::Result result = sim::check([] {
        Mutex left;
        Mutex right;
        const auto lockBoth = [](Mutex& first, Mutex& second) {
            const Locked outer(first);
            const Locked inner(second);
        };
        inParallel([&] { lockBoth(left, right); }, [&] { lockBoth(right, left); });
    });
    assertFailsSaying("deadlock", result);
    assertFailsSaying("lock at simulator_test.cpp:", result);
}

TEST_CASE(Simulator, reportsAnExceptionThatLeavesTheBody) {
    assertFailsSaying("uncaught exception: oops",
                      sim::check([] { throw std::runtime_error("oops"); }));
}

TEST_CASE(Simulator, reportsARunThatDoesNotEnd) {
    const auto spin = [] {
        for (const Atomic<bool> ready{false}; !ready.load();) {
        }
    };
    assertFailsSaying("no end after 500 steps", sim::check(spin, {.maxSteps = 500}));
}

TEST_CASE(Simulator, aTimeOutMayComeAtAnyStepOrNot) {
    assertFailsSaying("in time", sim::check(pollsTooBriefly));
    assertHolds(sim::check(pollsTooBriefly, {.timeouts = sim::Timeouts::whenIdle}));
    assertHolds(sim::check(pollsTooBriefly, {.timeouts = sim::Timeouts::never}));
}

TEST_CASE(Simulator, timeIsVirtual) {
    assertHolds(sim::check([] {
        Thread::sleep(1000h);
        sim::require(tpe::detail::platform::now() == 1000h);
    }));
}

TEST_CASE(Simulator, eachThreadRethrowsItsOwnException) {
    assertHolds(sim::check([] {
        Atomic<int> turn{0};
        const auto rethrow = [&](int own) {
            try {
                try {
                    throw own;
                } catch (...) {
                    turn.fetch_add(1);
                    throw;
                }
            } catch (int caught) {
                sim::require(caught == own);
            }
        };
        inParallel([&] { rethrow(1); }, [&] { rethrow(2); });
    }));
}

TEST_CASE(Simulator, triesEveryOrderOfASet) {
    assertFailsSaying("the last comes last", sim::check([] {
                          const std::vector<int> elements{1, 2, 3};
                          int last = 0;
                          for (const int element : tpe::detail::platform::inAnyOrder(elements)) {
                              last = element;
                          }
                          sim::require(last == 3, "the last comes last");
                      }));
}

TEST_CASE(Simulator, visitsEachElementOfALargeSetOnce) {
    const auto body = [] {
        std::vector<int> elements(200);
        std::vector<int> visits(elements.size());
        for (const int& element : tpe::detail::platform::inAnyOrder(elements)) {
            ++visits[static_cast<std::size_t>(&element - elements.data())];
        }
        sim::require(visits == std::vector<int>(elements.size(), 1));
    };
    assertHolds(sim::check(body, {.schedules = 10}));
}

TEST_CASE(Simulator, refusesThreadsOutsideACheck) {
    CPPUNIT_ASSERT_THROW(Thread([] {}).start(), std::logic_error);
    CPPUNIT_ASSERT_THROW(sim::require(false), std::logic_error);
}

TEST_CASE(Schedule, readsBackWhatItWritesAndUntidyCopies) {
    using tpe::detail::parseSchedule;
    const tpe::detail::Schedule schedule{{0}, {0}, {0}, {2, 63}, {1}};
    CPPUNIT_ASSERT_EQUAL(std::string("v1:0x3,2.63,1"), toString(schedule));
    CPPUNIT_ASSERT(parseSchedule("v1:0x3,2.63,1") == schedule);
    CPPUNIT_ASSERT(parseSchedule(" V1: 0X3,\r\n 2.63, 1\n") == schedule);
}

TEST_CASE(Schedule, refusesWhatIsNone) {
    for (const char* text : {"", "v2:0", "v1:a", "v1:0;1", "v1:-1", "v1:0x2000000000"}) {
        CPPUNIT_ASSERT_THROW_MESSAGE(text, tpe::detail::parseSchedule(text), std::invalid_argument);
    }
}
