// A queue of timers that is large enough for a cancel to leave a dead entry.

#include <algorithm>
#include <map>
#include <memory>
#include <random>
#include <vector>

#include "support/allocations.hpp"
#include "support/assertions.hpp"
#include "support/scheduler.hpp"

namespace tpe::testing {
namespace {

// No worker, so the timers stay for the test to take.
struct UnstaffedScheduler : Scheduler {
    UnstaffedScheduler() : Scheduler(1, {.threadFactory = noThreads}) {
        setRemoveOnCancelPolicy(true);
    }
};

// Picks out the head of a queue.
struct HeadProbe : BlockingQueue<Task> {
    static TaskId of(const BlockingQueue<Task>& queue) {
        TaskId head;
        (queue.*&HeadProbe::visitHead)([&](const Task& task) { head = task.id(); });
        return head;
    }
};

}  // namespace

TEST_CASE(ManyTimers, theQueueShowsJustTheLiveOnes) {
    UnstaffedScheduler pool;
    std::mt19937 random(1);
    std::map<std::chrono::hours, ScheduledFuture<void>> live;
    const auto anyLive = [&] {
        const auto next = live.lower_bound(1h * (random() % 100'000));
        return next != live.end() ? next : live.begin();
    };
    for (int step = 0; step < 30'000; ++step) {
        const bool isGrowing = step % 10'000 < 3000;
        const auto choice = random() % 1000;
        if (live.empty() || choice < (isGrowing ? 800U : 350U)) {
            if (const auto delay = 1h * (1 + random() % 100'000); !live.contains(delay)) {
                live[delay] = pool.schedule(idle, delay);
            }
        } else if (choice < 997) {
            live.extract(choice % 8 == 0 ? live.begin() : anyLive()).mapped().cancel(false);
        } else if (choice == 997) {
            CPPUNIT_ASSERT(pool.remove(live.extract(anyLive()).mapped().id()));
        } else if (choice == 998) {
            pool.purge();
        } else {
            std::size_t shown = 0;
            pool.getQueue().forEach(
                [&](const Task& task) { shown += task.isCancelled() ? 0U : 1U; });
            CPPUNIT_ASSERT_EQUAL(live.size(), shown);
        }
        CPPUNIT_ASSERT_EQUAL(live.size(), pool.getQueue().size());
        CPPUNIT_ASSERT(HeadProbe::of(pool.getQueue()) ==
                       (live.empty() ? TaskId() : live.begin()->second.id()));
    }
}

TEST_CASE(ManyTimers, thoseThatAreLeftRunInOrder) {
    UnstaffedScheduler pool;
    std::vector<int> order;
    std::vector<int> expected;
    std::vector<ScheduledFuture<void>> unwanted;
    for (int number = 0; number < 3000; ++number) {
        const ScheduledFuture<void> future = pool.schedule(noting(order, number), 0s);
        // One long run of dead entries, and many short ones.
        const bool isUnwanted = number % 7 == 1 || (number > 500 && number < 1200);
        isUnwanted ? unwanted.push_back(future) : expected.push_back(number);
    }
    for (const ScheduledFuture<void>& future : unwanted) {
        future.cancel(false);
    }
    while (std::optional<Task> task = pool.getQueue().poll()) {
        task->run();
    }
    CPPUNIT_ASSERT(order == expected);
}

TEST_CASE(ManyTimers, aCancelFreesAtOnceAndMemoryFollowsTheLiveOnes) {
    UnstaffedScheduler pool;
    for (int count = 0; count < 1000; ++count) {
        pool.schedule(idle, 1h);
    }
    const auto capture = std::make_shared<int>();
    const std::int64_t before = liveBytes();
    for (int count = 0; count < 20'000; ++count) {
        const ScheduledFuture<void> timeOut = pool.schedule(Job([capture] {}), 2h);
        timeOut.cancel(false);
        CPPUNIT_ASSERT(capture.use_count() == 1 && pool.getQueue().size() == 1000);
        CPPUNIT_ASSERT(liveBytes() - before < 100'000);
    }
}

TEST_CASE(ManyTimers, thoseThatHaveRunTakeNoMemory) {
    UnstaffedScheduler pool;
    const std::int64_t before = liveBytes();
    for (int count = 0; count < 20'000; ++count) {
        pool.schedule(idle, 0s);
        pool.getQueue().remove().run();
        CPPUNIT_ASSERT(liveBytes() - before < 10'000);
    }
}

TEST_CASE(ManyTimers, stayWholeIfMemoryRunsOutAsOneComesOrGoes) {
    for (const int nth : {1, 2, 3}) {
        UnstaffedScheduler pool;
        std::vector<ScheduledFuture<void>> futures(1000);
        for (int hours = 0; ScheduledFuture<void> & future : futures) {
            const auto add = [&, delay = 1h * ++hours] { future = pool.schedule(idle, delay); };
            if (failAllocation(nth, add).threw) {
                add();
            }
        }
        for (std::size_t left = futures.size(); left > 0; --left) {
            CPPUNIT_ASSERT_EQUAL(left, pool.getQueue().size());
            CPPUNIT_ASSERT(HeadProbe::of(pool.getQueue()) == futures[0].id());
            CPPUNIT_ASSERT(!failAllocation(nth, [&] { futures[left - 1].cancel(false); }).threw);
        }
    }
}

}  // namespace tpe::testing
