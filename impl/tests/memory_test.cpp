// Memory is bounded by live work.

#include <array>

#include "support/allocations.hpp"
#include "support/pools.hpp"
#include "support/system.hpp"

namespace tpe::testing {
namespace {

constexpr std::int64_t mebibyte = 1 << 20;
constexpr std::int64_t packedSize = sizeof(Task) - sizeof(void*);

// A sanitizer makes each thread and task many times dearer, and finds leaks by itself.
#ifdef __SANITIZE_ADDRESS__
constexpr int retiredThreads = 2'000;
constexpr int queuedTasks = 200'000;
#else
constexpr int retiredThreads = 100'000;
constexpr int queuedTasks = 1'000'000;
#endif

}  // namespace

POOL_CASE(Memory, executeAllocatesNothingInTheSteadyState) {
    options.handler = CallerRunsPolicy{};
    for (const TaskQueue& queue : {unboundedQueue(), boundedQueue(100), handoffQueue()}) {
        Gate gate;
        std::atomic<int> runs{0};
        TestPool pool(2, 2, 0s, queue, options);
        const auto burst = [&](int tasks) {
            for (int task = 0; task < tasks; ++task) {
                pool.execute([&runs] { ++runs; });
            }
        };
        // The longest queue of the run comes first, while the workers are held.
        occupy(pool, gate, 2);
        burst(2000);
        gate.open();
        ASSERT_EVENTUALLY(runs == 2000);

        std::int64_t allocations = 0;
        for (int round = 1; round <= 20; ++round) {
            const std::function<bool()> isDrained = [&runs, round] {
                return runs == 2000 + round * 1000;
            };
            const std::int64_t before = allocationCount();
            burst(1000);
            const bool drained = eventually(isDrained);
            allocations += allocationCount() - before;
            CPPUNIT_ASSERT(drained);
        }
        CPPUNIT_ASSERT_EQUAL(std::int64_t{0}, allocations);
    }
}

TEST_CASE(Memory, retiredThreadsGiveEverythingBack) {
    std::atomic<int> threads{0};
    TestPool pool(0, 64, 0s, handoffQueue(),
                  {.threadFactory = countingFactory(threads), .handler = DiscardPolicy{}});
    const auto retireUpTo = [&](int count) {
        while (threads < count) {
            const int before = threads;
            pool.execute(doNothing());
            if (threads == before) {
                Thread::sleep(100us);
            }
        }
        ASSERT_EVENTUALLY(pool.getPoolSize() == 0);
    };
    retireUpTo(100);
    const std::int64_t heapBefore = liveBytes();
    const std::int64_t mappedBefore = mappedBytes();
    retireUpTo(100 + retiredThreads);
    ASSERT_EVENTUALLY(liveBytes() - heapBefore < 4096);
    // Each stack that is kept maps megabytes. The margin is for the allocator's arenas.
    ASSERT_EVENTUALLY(mappedBytes() - mappedBefore < 4096 * mebibyte);
}

TEST_CASE(Memory, aThreadThatIsSlowToEndHoldsUpNoOther) {
    Gate gate;
    std::vector<Thread> threads;
    const auto remember = [&](Task body) { return threads.emplace_back(std::move(body)); };
    std::atomic<bool> isHeld{false};
    const auto holdUp = [&](const std::exception_ptr&) {
        isHeld = true;
        gate.passUninterruptibly();
    };
    TestPool pool(0, 4, 0s, handoffQueue(),
                  {.threadFactory = remember, .uncaughtException = holdUp});
    const tpe::detail::Finally release([&] { gate.open(); });
    pool.execute([] { throw std::runtime_error("ends its worker"); });
    ASSERT_EVENTUALLY(isHeld.load());
    // The dying worker has started a replacement, which retires at once.
    CPPUNIT_ASSERT(threads.at(1).join(patience));
}

TEST_CASE(Memory, aQueueThatWasLongOnceShrinks) {
    for (const bool byRunning : {true, false}) {
        Gate gate;
        TestPool pool(1, 1, 0s, unboundedQueue());
        occupy(pool, gate, 1);
        const std::int64_t before = liveBytes();
        for (int task = 0; task < queuedTasks; ++task) {
            pool.execute(doNothing());
        }
        const std::int64_t used = liveBytes() - before;
        CPPUNIT_ASSERT(used > queuedTasks * packedSize);
        CPPUNIT_ASSERT(used < queuedTasks * (packedSize + 1));
        byRunning ? gate.open() : void(pool.shutdownNow());
        ASSERT_EVENTUALLY(pool.getQueue().isEmpty());
        CPPUNIT_ASSERT(liveBytes() - before < 2 * mebibyte);
    }
}

// The lengths go beyond the segments that a queue keeps, and end at each place of a batch.
TEST_CASE(Memory, aLongQueueKeepsItsItemsAndLeavesNothing) {
    using Item = std::array<int, 1024>;
    // take() needs the thread's record, which stays.
    static_cast<void>(Thread::currentThread());
    for (int length = 250; length < 300; ++length) {
        const std::int64_t before = liveBytes();
        {
            LinkedBlockingQueue<Item> queue;
            int added = 0;
            int taken = 0;
            for (const int takes : {length, length / 2, length / 3}) {
                while (added - taken < length) {
                    queue.put(Item{added++});
                }
                for (int count = 0; count < takes; ++count) {
                    CPPUNIT_ASSERT_EQUAL(taken++, queue.take()[0]);
                }
            }
        }
        const std::int64_t after = liveBytes();
        CPPUNIT_ASSERT_EQUAL(before, after);
    }
}

}  // namespace tpe::testing
