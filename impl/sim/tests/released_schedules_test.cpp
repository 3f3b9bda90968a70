// Schedules that the last release printed. A new operation in the library would shift them.

#include "impl/sim/tests/sim_assertions.hpp"

namespace tpe::testing {
namespace {

using namespace std::chrono_literals;

auto incrementInTwoSteps(Atomic<int>& count) {
    return [&count] { count.store(count.load() + 1); };
}

void loseAnUpdateInExecute() {
    Atomic<int> count{0};
    {
        ThreadPoolExecutor pool(2, 2, 0s, std::make_shared<LinkedBlockingQueue<Task>>());
        pool.execute(incrementInTwoSteps(count));
        pool.execute(incrementInTwoSteps(count));
    }
    sim::require(count.load() == 2, "both count");
}

void loseAnUpdateInSubmit() {
    Atomic<int> count{0};
    ThreadPoolExecutor pool(1, 2, 1s, std::make_shared<ArrayBlockingQueue<Task>>(1),
                            {.handler = CallerRunsPolicy{}});
    auto before = pool.submit([] {});
    auto first = pool.submit(incrementInTwoSteps(count));
    auto second = pool.submit(incrementInTwoSteps(count));
    auto after = pool.submit([] {});
    before.get();
    first.get();
    second.get();
    after.get();
    pool.close();
    sim::require(count.load() == 2, "both count");
}

void loseAnUpdateInATimer() {
    Atomic<int> count{0};
    ScheduledThreadPoolExecutor pool(2);
    auto later = pool.schedule(incrementInTwoSteps(count), 1s);
    auto atOnce = pool.submit(incrementInTwoSteps(count));
    later.get();
    atOnce.get();
    pool.close();
    sim::require(count.load() == 2, "both count");
}

void loseAnUpdateAmongCancelledTimers() {
    Atomic<int> count{0};
    ScheduledThreadPoolExecutor pool(2);
    pool.setRemoveOnCancelPolicy(true);
    std::vector<ScheduledFuture<void>> timeOuts;
    for (const auto delay : {5h, 3h, 8h, 1h, 7h, 2h}) {
        timeOuts.push_back(pool.schedule([] {}, delay));
    }
    timeOuts[1].cancel(false);
    timeOuts[3].cancel(true);
    auto first = pool.schedule(incrementInTwoSteps(count), 1s);
    auto second = pool.schedule(incrementInTwoSteps(count), 1s);
    timeOuts[4].cancel(false);
    first.get();
    for (const std::size_t rest : {0U, 2U, 5U}) {
        timeOuts[rest].cancel(false);
    }
    second.get();
    pool.close();
    sim::require(count.load() == 2, "both count");
}

// More tasks than a segment of the queue holds.
void runABacklog() {
    Atomic<int> count{0};
    {
        ThreadPoolExecutor pool(1, 1, 0s, std::make_shared<LinkedBlockingQueue<Task>>());
        for (int task = 0; task < 110; ++task) {
            pool.execute(incrementInTwoSteps(count));
        }
        pool.purge();
    }
    sim::require(count.load() == 0, "none counts");
}

}  // namespace

TEST_CASE(ReleasedSchedules, replayThroughExecute) {
    const char* const schedule = "v1:0x42,0.1,0x18,2x9,1x40,2x32,0x19";
    assertFailsSaying("both count", sim::replay(schedule, loseAnUpdateInExecute));
}

TEST_CASE(ReleasedSchedules, replayThroughABacklog) {
    assertFailsSaying("none counts", sim::replay("v1:0x810,1x1994,0x2,1x7,0x17", runABacklog));
}

TEST_CASE(ReleasedSchedules, replayThroughSubmit) {
    const char* const schedule = "v1:0x17,1x35,0x63,1x21,2x40,1x30,0x20,0.1,0x21,1x31,2x38,0x18";
    assertFailsSaying("both count", sim::replay(schedule, loseAnUpdateInSubmit));
}

TEST_CASE(ReleasedSchedules, replayThroughATimer) {
    const char* const schedule =
        "v1:0x64,1x4,2x21,1x14,1.63,1x39,2x20,0x19,0.1,0x30,1x35,2x37,0x17";
    assertFailsSaying("both count", sim::replay(schedule, loseAnUpdateInATimer));
}

TEST_CASE(ReleasedSchedules, replayThroughCancelledTimers) {
    const char* const schedule =
        "v1:0x30,1x8,0x28,1x10,2x16,0x26,1x11,0x95,2x11,2.63,2x17,1x37,2x25,0x55,0.1,0x32,1x35,"
        "2x37,0x18";
    assertFailsSaying("both count", sim::replay(schedule, loseAnUpdateAmongCancelledTimers));
}

}  // namespace tpe::testing
