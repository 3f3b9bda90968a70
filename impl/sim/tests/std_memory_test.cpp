// What the compiler's hooks show: the standard library's atomics, counts and tokens, and any
// memory.

#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "impl/sim/tests/sim_assertions.hpp"

namespace tpe::testing {
namespace {

using namespace std::chrono_literals;

int visitors = 0;

// A thread writes and raises a flag; another reads if it sees the flag.
template <class Flag>
sim::Result publish(std::memory_order onStore, std::memory_order onLoad, bool hasFences = false) {
    const auto body = [=] {
        int letter = 0;
        Flag isSent{false};
        const auto fence = [=](std::memory_order order) {
            std::atomic_thread_fence(hasFences ? order : std::memory_order_relaxed);
        };
        const auto send = [&] {
            letter = 7;
            fence(std::memory_order_release);
            isSent.store(true, onStore);
        };
        const auto receive = [&] {
            if (isSent.load(onLoad)) {
                fence(std::memory_order_acquire);
                sim::require(letter == 7);
            }
        };
        inParallel(send, receive);
    };
    return sim::check(body, searched);
}

template <class Flag>
void assertOrdersCount() {
    using enum std::memory_order;
    assertHoldsCompletely(publish<Flag>(release, acquire));
    assertHoldsCompletely(publish<Flag>(relaxed, relaxed, /*hasFences=*/true));
    assertFailsSaying("data race", publish<Flag>(relaxed, acquire));
    assertFailsSaying("data race", publish<Flag>(release, relaxed));
}

}  // namespace

TEST_CASE(StopTokens, areReadBeforeOrAfterTheRequest) {
    for (const bool claim : {false, true}) {
        const auto body = [claim] {
            const JThread reader([claim](const std::stop_token& token) {
                sim::require(token.stop_requested() == claim, "one answer");
            });
        };
        assertFound("one answer", body, searched);
    }
}

TEST_CASE(StopTokens, orderMemoryOnlyForAThreadThatReadsThem) {
    const auto check = [](bool readsToken) {
        const auto body = [readsToken] {
            Plain<int> order;
            const JThread waiter([&](const std::stop_token& token) {
                this_thread::sleep_for(1min);
                this_thread::yield();
                sim::require((readsToken && !token.stop_requested()) || order.read() == 3);
            });
            order.write(3);
        };
        return sim::check(body, {.timeouts = sim::Timeouts::whenIdle});
    };
    assertHoldsCompletely(check(true));
    assertFailsSaying("data race", check(false));
}

TEST_CASE(StopTokens, mayBePolledByATaskUntilThePoolStops) {
    const auto body = [] {
        auto pool = Executors::newFixedThreadPool(1);
        pool.execute([](const std::stop_token& token) {
            while (!token.stop_requested()) {
            }
        });
        pool.shutdownNow();
    };
    assertHolds(sim::check(body, brief));
}

TEST_CASE(StopTokens, aCallbackEndsBeforeItsDestructorReturns) {
    const auto body = [] {
        auto pool = Executors::newFixedThreadPool(1);
        const auto task = [](const std::stop_token& token) {
            const auto calls = std::make_unique<Atomic<int>>();
            const std::stop_callback count(token, [&calls] { ++*calls; });
            this_thread::yield();
        };
        pool.submit(task).cancel(true);
    };
    assertHolds(sim::check(body, {.schedules = 1000}));
}

TEST_CASE(SharedPointers, orderTheLastOwnerAfterTheOthers) {
    struct Ballot {
        Plain<int> yes;
        int no = 0;
        ~Ballot() { sim::require(yes.read() + no == 2); }
    };
    const auto body = [] {
        auto pool = Executors::newFixedThreadPool(2);
        const auto ballot = std::make_shared<Ballot>();
        pool.execute([ballot] { ballot->yes.write(1); });
        pool.execute([ballot] { ballot->no = 1; });
    };
    assertHolds(sim::check(body, brief));
}

TEST_CASE(SharedPointers, mayExpireBetweenATestAndALock) {
    const auto body = [] {
        auto owner = std::make_shared<int>();
        const JThread user([weak = std::weak_ptr(owner)] {
            sim::require(weak.expired() || weak.lock() != nullptr, "still there");
        });
        owner.reset();
    };
    assertFound("still there", body, searched);
}

TEST_CASE(SharedPointers, raceUnlessTheyAreAtomic) {
    const auto replaceAndCopy = []<class Pointer>() {
        Pointer pointer = std::make_shared<int>(1);
        inParallel([&] { pointer = std::make_shared<int>(2); },
                   [&] { sim::require(*std::shared_ptr<int>(pointer) > 0); });
    };
    assertFound("data race", [&] { replaceAndCopy.operator()<std::shared_ptr<int>>(); });
    assertHolds(
        sim::check([&] { replaceAndCopy.operator()<std::atomic<std::shared_ptr<int>>>(); }, brief));
}

TEST_CASE(SharedPointers, ofTheLibraryLeaveASearchShort) {
    const auto body = [] { Executors::newFixedThreadPool(1).submit([] { return 1; }).get(); };
    assertHoldsCompletely(
        sim::check(body, {.strategy = sim::Strategy::exhaustive, .schedules = 5000}));
}

TEST_CASE(StandardAtomics, areSchedulingPoints) {
    const auto body = [] {
        std::atomic<int> count = 40;
        const auto increment = [&] { count = count + 1; };
        inParallel(increment, increment);
        sim::require(count == 42, "both count");
    };
    assertFound("both count", body, searched);
    assertFailsSaying("41 -> 41  [std_memory_test.cpp:", sim::check(body));
}

TEST_CASE(StandardAtomics, publishByTheirOrders) {
    assertOrdersCount<std::atomic<bool>>();
    assertOrdersCount<Atomic<bool>>();
}

TEST_CASE(AnyMemory, aRaceNamesBothLinesAndTheVariable) {
    const auto body = [] { inParallel([] { visitors = 1; }, [] { visitors = 2; }); };
    const std::string line = "write at std_memory_test.cpp:" + std::to_string(__LINE__ - 1);
    assertFound(line + " and thread 1's " + line + ", on tpe::testing::visitors", body);
    CPPUNIT_ASSERT(visitors > 0);
}

TEST_CASE(AnyMemory, aRaceInAContainerNamesTheCaller) {
    const auto body = [] {
        std::vector<int> items;
        inParallel([&] { items.push_back(1); }, [&] { sim::require(items.size() < 2); });
    };
    assertFound("write at std_memory_test.cpp:" + std::to_string(__LINE__ - 2), body);
}

TEST_CASE(AnyMemory, copiesAndFillsAreAccesses) {
    const auto fillAndCopyFrom = [](std::size_t offset) {
        return sim::check([offset] {
            std::array<char, 16> bytes{};
            std::array<char, 8> copy{};
            inParallel([&] { std::memset(bytes.data(), 1, 8); },
                       [&] { std::memcpy(copy.data(), bytes.data() + offset, 8); });
        });
    };
    assertFailsSaying("data race", fillAndCopyFrom(7));
    assertHoldsCompletely(fillAndCopyFrom(8));
}

#if defined(__clang__) || defined(TPE_GCC_PLUGIN)
TEST_CASE(AnyMemory, aStructIsWatchedAsTheResultOrTheArgumentOfACall) {
    struct Stamp {
        static Stamp now() { return {1, 2}; }
        static int hourOf(Stamp stamp) { return stamp.hour; }

        int day;
        int hour;
    };
    const auto renewBeside = [](std::size_t index) {
        return sim::check([index] {
            std::array<Stamp, 2> stamps{};
            inParallel([&] { stamps[0] = Stamp::now(); }, [&] { Stamp::hourOf(stamps[index]); });
        });
    };
    assertFailsSaying("data race", renewBeside(0));
    assertHoldsCompletely(renewBeside(1));
}
#endif

TEST_CASE(AnyMemory, aSpinOnAPlainVariableEnds) {
    const auto body = [] {
        volatile bool isDone = false;
        const JThread setter([&] { isDone = true; });
        while (!isDone) {
        }
    };
    assertFound("data race", body);
}

TEST_CASE(AnyMemory, aBlockOrAStackThatIsUsedAgainHasNoPast) {
    const auto scribble = [] {
        auto numbers = std::make_unique<std::array<int, 4>>();
        std::array<int, 4> local{};
        local.swap(*numbers);
    };
    const auto body = [&] {
        JThread(scribble).detach();
        this_thread::yield();
        inParallel(scribble, scribble);
    };
    assertHoldsCompletely(sim::check(body));
}

TEST_CASE(AnyMemory, isNotToBeUsedOnceItIsFreed) {
    const auto readLate = [] {
        auto number = std::make_unique<int>(1);
        Latch isFreed(1);
        const JThread reader([&isFreed, raw = number.get()] {
            isFreed.wait();
            sim::require(*raw != 0);
        });
        number.reset();
        const auto successor = std::make_unique<int>(1);
        isFreed.count_down();
    };
    assertFound("is of memory that thread 0 has freed at std_memory_test.cpp", readLate);

    const auto freeUnordered = [] {
        auto number = std::make_unique<int>(1);
        const JThread reader([raw = number.get()] { sim::require(*raw != 0); });
        this_thread::sleep_for(1s);
        number.reset();
    };
    assertFound("thread 0's release of the memory", freeUnordered,
                {.timeouts = sim::Timeouts::whenIdle});
}

TEST_CASE(Exceptions, areDestroyedAfterAllWhoRefer) {
    struct Complaint : std::runtime_error {
        using std::runtime_error::runtime_error;
        std::vector<int> details{1, 2};
    };
    const auto inspect = [](std::exception_ptr failure) {
        try {
            std::rethrow_exception(std::exchange(failure, nullptr));
        } catch (const Complaint& complaint) {
            this_thread::yield();
            sim::require(complaint.details[1] == 2 && std::strlen(complaint.what()) == 4);
        }
    };
    const auto body = [&] {
        std::exception_ptr failure = std::make_exception_ptr(Complaint("late"));
        const JThread first(inspect, failure);
        const JThread second(inspect, std::exchange(failure, nullptr));
    };
    assertHoldsCompletely(sim::check(body));
}

TEST_CASE(Schedules, fromBeforeTheHooksStillReplay) {
    const auto body = [] {
        Atomic<int> count{0};
        int unwatched = 0;
        const auto increment = [&, token = std::make_shared<int>()] {
            ++unwatched;
            count.store(count.load() + 1);
        };
        inParallel(increment, increment);
        sim::require(count.load() == 2, "both count");
    };
    assertFailsSaying("both count", sim::replay("v1:0x4,1x2,2x3,0,1,0x3", body));
    CPPUNIT_ASSERT(assertFound("data race", body).ends_with("/std"));
}

}  // namespace tpe::testing
