// A queue of the user's own, which overrides only the pure members of BlockingQueue.

#include <algorithm>
#include <list>

#include "support/pools.hpp"

namespace tpe::testing {
namespace {

// It waits by polling, which takes nothing but the library's public interface.
template <class T>
class ListQueue : public BlockingQueue<T> {
public:
    using typename BlockingQueue<T>::Predicate;
    using typename BlockingQueue<T>::Visitor;

    bool offer(T&& item) override {
        const std::lock_guard locked(lock_);
        items_.push_back(std::move(item));
        return true;
    }

    bool offer(T&& item, Duration /*timeout*/) override { return offer(std::move(item)); }

    std::optional<T> poll() override {
        return removeFirstIf([](const T&) { return true; });
    }

    std::optional<T> poll(Duration timeout) override {
        for (auto left = timeout.nanos(); left > 0s && this->isEmpty(); left -= 1ms) {
            Thread::sleep(1ms);
        }
        return poll();
    }

    std::size_t size() const override {
        const std::lock_guard locked(lock_);
        return items_.size();
    }

    std::size_t remainingCapacity() const override { return unbounded; }

    void forEach(const Visitor& visit) const override {
        const std::lock_guard locked(lock_);
        std::for_each(items_.begin(), items_.end(), visit);
    }

    std::optional<T> removeFirstIf(const Predicate& matches) override {
        const std::lock_guard locked(lock_);
        const auto found = std::find_if(items_.begin(), items_.end(), matches);
        std::optional<T> item;
        if (found != items_.end()) {
            item.emplace(std::move(*found));
            items_.erase(found);
        }
        return item;
    }

private:
    mutable std::mutex lock_;
    std::list<T> items_;
};

}  // namespace

TEST_CASE(UserQueue, inheritsTheRestOfTheInterface) {
    ListQueue<int> list;
    BlockingQueue<int>& queue = list;
    for (int value = 0; value < 8; ++value) {
        queue.put(value);
    }
    CPPUNIT_ASSERT(queue.peek() == 0 && queue.take() == 0 && queue.remove(2));
    CPPUNIT_ASSERT(queue.removeIf([](int value) { return value > 5; }) == 2);
    std::vector<int> sink;
    CPPUNIT_ASSERT(queue.drainTo(sink, 3) == 3 && queue.contains(5));
    CPPUNIT_ASSERT_EQUAL((std::vector{1, 3, 4}), sink);
    queue.clear();
    CPPUNIT_ASSERT(queue.isEmpty());
    assertInterruptible([&] { queue.take(); });
}

POOL_CASE(UserQueue, servesAPool) {
    Gate gate;
    TestPool pool(1, 1, 0s, std::make_shared<ListQueue<Task>>(), options);
    pool.execute(doNothing());
    CPPUNIT_ASSERT_EQUAL(7, pool.submit([] { return 7; }).get(patience));
    occupy(pool, gate, 1);
    pool.execute(doNothing());
    CPPUNIT_ASSERT(pool.remove(pool.submit(doNothing()).id()));
    pool.submit(doNothing()).cancel(false);
    pool.purge();
    CPPUNIT_ASSERT(pool.shutdownNow().size() == 1);
    ASSERT_TERMINATES(pool);
}

POOL_CASE(UserQueue, shutdownNowAlsoReturnsWhatDrainToHoldsBack) {
    struct NothingIsDue : ListQueue<Task> {
        std::size_t drainTo(std::vector<Task>& /*sink*/, std::size_t /*max*/) override { return 0; }
    };
    options.threadFactory = refusingFactory();
    TestPool pool(1, 1, 0s, std::make_shared<NothingIsDue>(), options);
    pool.execute(doNothing());
    CPPUNIT_ASSERT(pool.shutdownNow().size() == 1 && pool.getQueue().isEmpty());
}

TEST_CASE(UserQueue, mayOverrideTheCallsOfALinkedQueue) {
    struct Noting : LinkedBlockingQueue<Task> {
        bool offer(Task&& task) override {
            ++offers;
            return LinkedBlockingQueue::offer(std::move(task));
        }
        Task take() override {
            ++takes;
            return LinkedBlockingQueue::take();
        }

        std::atomic<int> offers{0};
        std::atomic<int> takes{0};
    };
    const auto queue = std::make_shared<Noting>();
    TestPool pool(1, 1, 0s, queue);
    pool.prestartCoreThread();
    CPPUNIT_ASSERT_EQUAL(7, pool.submit([] { return 7; }).get(patience));
    CPPUNIT_ASSERT(queue->offers == 1 && queue->takes >= 1);
}

POOL_CASE(UserQueue, aQueueThatThrowsCostsOnlyAWorker) {
    Journal journal;
    std::atomic<int> takes{0};
    options.uncaughtException = journal.failureWriter();
    const auto spy = [&](QueueStep step) {
        if (step == QueueStep::take && ++takes == 1) {
            throw std::runtime_error("queue");
        }
    };
    TestPool pool(1, 1, 0s, spyOn(unboundedQueue(), spy), options);
    pool.prestartCoreThread();
    ASSERT_EVENTUALLY(journal.text() == "queue");
    CPPUNIT_ASSERT_EQUAL(7, pool.submit([] { return 7; }).get(patience));
}

}  // namespace tpe::testing
