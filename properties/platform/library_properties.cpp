// Queues, futures and pools on the native platform, where a load may read an old store.

#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <thread>

#include "properties/platform/together.hpp"
#include "testing/test_case.hpp"
#include "tpe/tpe.hpp"

namespace tpe::testing {
namespace {

using namespace std::chrono_literals;

// Each task counts in a plain variable of its own, which its producer has written.
void assertHandsOver(BlockingQueue<Task>& queue) {
    std::array<int, 2> counts{};
    const auto producerFor = [&](int& count) {
        return [&] {
            count = 1;
            queue.put([&count] { ++count; });
        };
    };
    together({producerFor(counts[0]), producerFor(counts[1]), [&] { queue.take()(); },
              [&] {
                  std::optional<Task> task = queue.poll(1ms);
                  task ? (*task)() : queue.take()();
              }});
    CPPUNIT_ASSERT(counts[0] == 2 && counts[1] == 2 && queue.isEmpty());
}

}  // namespace

TEST_CASE(LinkedBlockingQueue, handsOver) {
    LinkedBlockingQueue<Task> queue(1);
    assertHandsOver(queue);
}

TEST_CASE(LinkedBlockingQueue, wakesItsConsumer) {
    LinkedBlockingQueue<Task> queue;
    together({[&] { queue.take(); }, [&] { queue.put([] {}); }});
}

TEST_CASE(LinkedBlockingQueue, wakesConsumersThatYield) {
    LinkedBlockingQueue<Task> queue;
    const auto takeInTurns = [&] {
        // As if one spin after another had just failed.
        for (int turn = 0; turn < 8; ++turn) {
            static_cast<void>(detail::platform::isTakingTurns());
        }
        queue.take();
    };
    together({takeInTurns, takeInTurns, [&] {
                  std::this_thread::sleep_for(1ms);
                  queue.put([] {});
                  queue.put([] {});
              }});
}

TEST_CASE(ArrayBlockingQueue, handsOver) {
    ArrayBlockingQueue<Task> queue(1);
    assertHandsOver(queue);
}

TEST_CASE(ArrayBlockingQueue, handsOverFairly) {
    ArrayBlockingQueue<Task> queue(1, true);
    assertHandsOver(queue);
}

TEST_CASE(SynchronousQueue, handsOver) {
    SynchronousQueue<Task> queue;
    assertHandsOver(queue);
}

TEST_CASE(SynchronousQueue, offersToAConsumerThatIsJustComing) {
    SynchronousQueue<Task> queue;
    int count = 0;
    together({[&] { queue.take()(); },
              [&] {
                  count = 1;
                  Task task = [&count] { ++count; };
                  // NOLINTNEXTLINE(bugprone-use-after-move): a refused task is not moved from
                  while (!queue.offer(std::move(task))) {
                      std::this_thread::sleep_for(10us);
                  }
              }});
    CPPUNIT_ASSERT_EQUAL(2, count);
}

TEST_CASE(PriorityBlockingQueue, handsOver) {
    PriorityBlockingQueue<Task> queue;
    assertHandsOver(queue);
}

TEST_CASE(DelayQueue, handsOver) {
    DelayQueue<Task> queue;
    assertHandsOver(queue);
}

TEST_CASE(LinkedTransferQueue, handsOver) {
    LinkedTransferQueue<Task> queue;
    assertHandsOver(queue);
}

TEST_CASE(LinkedBlockingDeque, handsOver) {
    LinkedBlockingDeque<Task> queue(1);
    assertHandsOver(queue);
}

TEST_CASE(Future, publishesItsResult) {
    int effect = 0;
    FutureTask future([&] { return effect = 7; });
    together({[&] { future.run(); }, [&] { CPPUNIT_ASSERT(future.get() == 7 && effect == 7); }});
}

TEST_CASE(Future, isCancelledByTheLastOfItsTasksToGo) {
    int cause = 0;
    const FutureTask future([] {}, WhenDone{[&] { CPPUNIT_ASSERT_EQUAL(7, cause); }});
    std::array tasks{Task(future), Task(future)};
    together({[&] {
                  cause = 7;
                  tasks[0] = {};
              },
              [&] { tasks[1] = {}; }});
    CPPUNIT_ASSERT(future.isCancelled());
}

TEST_CASE(Future, isFreedByTheLastOfItsHandlesToGo) {
    std::array<Future<int>, 2> handles;
    handles.fill(FutureTask([] { return 7; }));
    const auto useAndDrop = [](Future<int>& handle) {
        CPPUNIT_ASSERT(std::exchange(handle, {}).id() != TaskId());
    };
    together({[&] { useAndDrop(handles[0]); }, [&] { useAndDrop(handles[1]); }});
}

// The dependent refers to its source weakly.
TEST_CASE(Future, mayGoWhileItsDependentIsCancelled) {
    std::optional source = FutureTask([] {});
    Task task = *source;
    Future<void> dependent = source->then([] {});
    source.reset();
    together({[&] { task = {}; },
              [&] {
                  dependent.cancel(false);
                  CPPUNIT_ASSERT(std::exchange(dependent, {}).isDone());
              }});
}

TEST_CASE(Pool, runsWhatItAcceptsDuringAShutdown) {
    int refused = 0;
    std::array<int, 2> runs{};
    {
        ThreadPoolExecutor pool(1, 2, 1ms, std::make_shared<ArrayBlockingQueue<Task>>(1));
        pool.setRejectedExecutionHandler([&](auto&&...) { ++refused; });
        together({[&] {
                      for (int& count : runs) {
                          pool.execute([&count] { ++count; });
                      }
                  },
                  [&] { pool.shutdown(); }});
    }
    CPPUNIT_ASSERT_EQUAL(2, refused + runs[0] + runs[1]);
}

TEST_CASE(Pool, countsATaskOnlyAfterItsEffects) {
    int effect = 0;
    auto pool = Executors::newFixedThreadPool(1);
    pool.execute([&] { effect = 7; });
    CPPUNIT_ASSERT(pool.getCompletedTaskCount() == 0 || effect == 7);
}

TEST_CASE(Pool, closesOnlyWhenItsThreadsHaveEnded) {
    int effect = 0;
    const auto atExit = [&] {
        std::this_thread::sleep_for(1ms);
        effect = 7;
    };
    auto pool = Executors::newFixedThreadPool(1, threadFactory({.onExit = atExit}));
    pool.execute([] { std::this_thread::sleep_for(1ms); });
    pool.close();
    CPPUNIT_ASSERT_EQUAL(7, effect);
}

TEST_CASE(Pool, interruptsAWaitingTask) {
    auto pool = Executors::newFixedThreadPool(1);
    SynchronousQueue<Task> empty;
    auto future = pool.submit([&] { empty.take(); });
    CPPUNIT_ASSERT(future.cancel(true));
    pool.close();
}

TEST_CASE(ScheduledPool, runsTimersWhenTheyAreDue) {
    ScheduledThreadPoolExecutor pool(2);
    const auto start = std::chrono::steady_clock::now();
    const auto age = [start] { return std::chrono::steady_clock::now() - start; };
    auto late = pool.schedule(age, 2ms);
    auto early = pool.schedule(age, 1ms);
    CPPUNIT_ASSERT(late.get() >= 2ms && early.get() >= 1ms);
}

}  // namespace tpe::testing
