// The primitives for users' code. The same cases run on both platforms.

#include <memory>

#include "testing/test_case.hpp"
#include "tpe/sync.hpp"

#ifdef TPE_SIMULATED
#include "tpe/sim.hpp"
#endif

namespace {

using namespace std::chrono_literals;

void run(void (*body)()) {
#ifdef TPE_SIMULATED
    const tpe::sim::Result result = tpe::sim::check(body);
    CPPUNIT_ASSERT_MESSAGE(result.report(), result.ok() && result.complete());
#else
    body();
#endif
}

}  // namespace

TEST_CASE(Sync, atomicHasTheStandardMembers) {
    run([] {
        tpe::Atomic<int> number{5};
        CPPUNIT_ASSERT(number++ == 5 && ++number == 7 && number-- == 7 && --number == 5);
        CPPUNIT_ASSERT((number += 3) == 8 && (number -= 2) == 6 && (number &= 3) == 2);
        CPPUNIT_ASSERT((number |= 5) == 7 && (number ^= 1) == 6 && number.exchange(1) == 6);
        int expected = 0;
        CPPUNIT_ASSERT(!number.compare_exchange_strong(expected, 2, std::memory_order_acq_rel,
                                                       std::memory_order_acquire));
        while (!number.compare_exchange_weak(expected, std::numeric_limits<int>::max())) {
        }
        CPPUNIT_ASSERT(expected == 1 && ++number == std::numeric_limits<int>::min());

        int numbers[2]{};
        tpe::Atomic<int*> pointer{numbers};
        CPPUNIT_ASSERT(++pointer == &numbers[1] && pointer.is_lock_free());
        tpe::Atomic<double> real;
        real = 1.5;
        CPPUNIT_ASSERT(real.fetch_add(1) == 1.5 && real == 2.5);
    });
}

TEST_CASE(Sync, atomicWaitsForANotifiedChange) {
    run([] {
        tpe::Atomic<bool> ready{false};
        tpe::Plain<int> data;
        const tpe::JThread writer([&] {
            data.write(42);
            ready = true;
            ready.notify_one();
        });
        ready.wait(false);
        CPPUNIT_ASSERT_EQUAL(42, data.read());
    });
}

TEST_CASE(Sync, mutexesWorkWithTheStandardGuards) {
    run([] {
        tpe::Mutex mutex;
        tpe::RecursiveMutex recursive;
        tpe::Plain<int> count;
        tpe::JThread other([&] {
            const std::scoped_lock both(mutex, recursive);
            ++count.write();
        });
        {
            const std::lock_guard outer(recursive);
            const std::unique_lock inner(recursive, std::try_to_lock);
            count.write() += inner.owns_lock() ? 1 : 0;
        }
        other.join();
        const std::lock_guard locked(mutex);
        CPPUNIT_ASSERT_EQUAL(2, count.read());
    });
}

TEST_CASE(Sync, conditionVariableWakesAndTimesOut) {
    run([] {
        tpe::Mutex mutex;
        tpe::ConditionVariable changed;
        bool ready = false;
        const tpe::JThread setter([&] {
            const std::lock_guard locked(mutex);
            ready = true;
            changed.notify_all();
        });
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return ready; });
        const auto start = tpe::Clock::now();
        CPPUNIT_ASSERT(!changed.wait_for(lock, 1ms, [] { return false; }));
        CPPUNIT_ASSERT(tpe::Clock::now() - start >= 1ms);
        CPPUNIT_ASSERT(changed.wait_until(lock, start) == std::cv_status::timeout);
    });
}

TEST_CASE(Sync, latchAndSemaphoreOrderPlainAccesses) {
    run([] {
        tpe::Latch written(1);
        tpe::Semaphore mayWrite(0);
        tpe::Plain<int> data;
        const tpe::JThread writer([&] {
            mayWrite.acquire();
            data.write(data.read() + 1);
            written.count_down();
        });
        data.write(1);
        mayWrite.release();
        written.wait();
        CPPUNIT_ASSERT(data.read() == 2 && written.try_wait());
        CPPUNIT_ASSERT(!mayWrite.try_acquire() && !mayWrite.try_acquire_for(1ms));
        mayWrite.release(2);
        CPPUNIT_ASSERT(mayWrite.try_acquire() && mayWrite.try_acquire_until(tpe::Clock::now()));
    });
}

TEST_CASE(Sync, threadTakesArgumentsAndAStopToken) {
    run([] {
        tpe::Plain<int> result;
        tpe::Plain<tpe::JThread::id> seenId;
        tpe::Latch stopRequested(1);
        tpe::JThread thread(
            [&](const std::stop_token& token, std::unique_ptr<int> number) {
                stopRequested.wait();
                result.write(token.stop_requested() ? *number : 0);
                seenId.write(tpe::this_thread::get_id());
            },
            std::make_unique<int>(7));
        tpe::JThread moved = std::move(thread);
        const tpe::JThread::id id = moved.get_id();
        CPPUNIT_ASSERT(moved.request_stop());
        stopRequested.count_down();
        moved.join();
        CPPUNIT_ASSERT(result.read() == 7 && seenId.read() == id && !moved.joinable());
        CPPUNIT_ASSERT_THROW(moved.join(), std::system_error);
    });
}

TEST_CASE(Sync, theFreeFunctionsTakeAnAtomic) {
    run([] {
        tpe::Atomic<long> number;
        std::atomic_store(&number, 5);
        CPPUNIT_ASSERT(std::atomic_fetch_add(&number, 2) == 5);
        CPPUNIT_ASSERT(std::atomic_fetch_or_explicit(&number, 8, std::memory_order_relaxed) == 7);
        long expected = 15;
        CPPUNIT_ASSERT(std::atomic_compare_exchange_strong(&number, &expected, 1));
        std::atomic_wait(&number, 0);
        std::atomic_notify_all(&number);
        CPPUNIT_ASSERT(std::atomic_load(&std::as_const(number)) == 1);

        volatile tpe::Atomic<int> watched{1};
        CPPUNIT_ASSERT(++watched == 2 && std::atomic_exchange(&watched, 3) == 2);
#ifdef __cpp_lib_atomic_shared_ptr
        tpe::Atomic<std::shared_ptr<int>> shared{nullptr};
        shared = std::make_shared<int>(4);
        CPPUNIT_ASSERT(*shared.load() == 4);
#endif
    });
}

TEST_CASE(Sync, aThreadRunsAMemberFunction) {
    struct Counter {
        void add(int amount) { total += amount; }

        tpe::Atomic<int> total{0};
    };
    run([] {
        Counter counter;
        tpe::JThread first(&Counter::add, &counter, 1);
        tpe::JThread second(&Counter::add, std::ref(counter), 2);
        swap(first, second);
        const std::thread::id id = first.get_id();
        CPPUNIT_ASSERT(id != tpe::this_thread::get_id() && first.native_handle() != pthread_t());
        first.join();
        second = tpe::JThread();
        CPPUNIT_ASSERT(counter.total == 3 && tpe::Mutex().native_handle() != nullptr);
    });
}

TEST_CASE(Sync, aDeadlineMayBeFarAndOnAnyClock) {
    run([] {
        using std::chrono::hours;
        using std::chrono::system_clock;
        using std::chrono::time_point;
        tpe::Semaphore semaphore(3);
        CPPUNIT_ASSERT(semaphore.try_acquire_until(tpe::Clock::time_point::max()));
        CPPUNIT_ASSERT(semaphore.try_acquire_until(time_point<system_clock, hours>::max()));
        CPPUNIT_ASSERT(semaphore.try_acquire_until(system_clock::now() + 1h));
#ifdef TPE_SIMULATED
        // The standard library's own waits overflow on these.
        CPPUNIT_ASSERT(!semaphore.try_acquire_until(time_point<tpe::Clock, hours>::min()));
        CPPUNIT_ASSERT(!semaphore.try_acquire_until(system_clock::time_point::min()));
        tpe::Mutex mutex;
        std::unique_lock lock(mutex);
        CPPUNIT_ASSERT(!tpe::ConditionVariable().wait_until(
            lock, time_point<system_clock, hours>::min(), [] { return false; }));
        tpe::this_thread::sleep_until(std::chrono::steady_clock::time_point::min());
        tpe::this_thread::sleep_for(hours::min());
        CPPUNIT_ASSERT(tpe::Clock::now() == tpe::Clock::time_point());
#endif
    });
}
