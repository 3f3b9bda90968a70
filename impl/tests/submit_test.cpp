// ExecutorService::submit, and the kinds of callable and result that C++ programmers bring to it.

#include <map>
#include <stop_token>

#include "support/items.hpp"
#include "support/pools.hpp"
#include "support/system.hpp"
#include "tpe/future_task.hpp"

namespace tpe::testing {
namespace {

// The least that a user's own service has to define.
class DirectService : public ExecutorService {
public:
    void execute(Task task) override { task.run(); }
    void shutdown() override { journal.write("shutdown"); }
    std::vector<Task> shutdownNow() override {
        journal.write("shutdownNow");
        return {};
    }
    bool isShutdown() const override { return !journal.text().empty(); }
    bool isTerminated() const override { return terminated_; }
    bool awaitTermination(Duration /*timeout*/) override {
        Thread::sleep(0s);
        return terminated_ = true;
    }

    Journal journal;

private:
    bool terminated_ = false;
};

void awaitStop(const std::stop_token& stop, Gate& arrival) {
    arrival.open();
    arrival.passUninterruptibly();
    ASSERT_EVENTUALLY(stop.stop_requested());
}

}  // namespace

TEST_CASE(Submit, givesTheResultOrNothingOrAFixedValue) {
    DirectService service;
    std::atomic<int> runs{0};
    ASSERT_TEXT("text", service.submit([] { return std::string("text"); }).get());
    service.submit(increment(runs)).get();
    CPPUNIT_ASSERT_EQUAL('x', service.submit(increment(runs), 'x').get());
    CPPUNIT_ASSERT_EQUAL(2, runs.load());
}

TEST_CASE(Submit, refusesAnEmptyTask) {
    DirectService service;
    ASSERT_THROWS_SAYING(service.submit(Task()), std::invalid_argument, "task is empty");
    CPPUNIT_ASSERT_THROW(service.submit(std::function<int()>()), std::invalid_argument);
    CPPUNIT_ASSERT_THROW(service.submit(Task(), 1), std::invalid_argument);
}

TEST_CASE(Submit, wrapsAnythingThatIsThrown) {
    const Future<void> future = DirectService().submit([] { throw 7; });
    ASSERT_THROWS_SAYING(future.get(), ExecutionException, "no std::exception");
    CPPUNIT_ASSERT_THROW(std::rethrow_exception(future.exceptionNow()), int);
    CPPUNIT_ASSERT(!ExecutionException(nullptr).getCause());
}

TEST_CASE(Submit, aUsersServiceInheritsClose) {
    DirectService calm;
    calm.close();
    calm.close();
    ASSERT_TEXT("shutdown", calm.journal.text());

    DirectService interrupted;
    Thread::currentThread().interrupt();
    interrupted.close();
    CPPUNIT_ASSERT(Thread::interrupted());
    ASSERT_TEXT("shutdown shutdownNow", interrupted.journal.text());
}

POOL_CASE(Submit, aQueuedFutureIsRunningAndCanBeCancelled) {
    Gate gate;
    std::atomic<int> runs{0};
    TestPool pool(1, 1, 0s, unboundedQueue(), options);
    const Future<void> running = pool.submit(gate.task());
    const Future<void> queued = pool.submit(increment(runs));
    gate.awaitArrivals(1);
    CPPUNIT_ASSERT(queued.state() == FutureState::running);
    CPPUNIT_ASSERT(queued.cancel(true) && running.cancel(true));
    CPPUNIT_ASSERT(!pool.submit(Thread::interrupted).get(patience));
    CPPUNIT_ASSERT(runs == 0 && gate.interrupts() == 1);
}

TEST_CASE(Habits, tasksAndResultsMayBeMoveOnly) {
    DirectService service;
    const auto future =
        service.submit([owned = std::make_unique<int>(7)]() mutable { return std::move(owned); });
    CPPUNIT_ASSERT_EQUAL(7, *future.get());
    ASSERT_THROWS_SAYING(future.get(), IllegalStateException, "moved out");
    CPPUNIT_ASSERT_EQUAL(8, *service.submit(doNothing(), std::make_unique<int>(8)).get());
}

TEST_CASE(Habits, aContainerOfMoveOnlyValuesIsAResult) {
    using Owners = std::map<int, std::vector<std::unique_ptr<int>>>;
    CPPUNIT_ASSERT(DirectService().submit([] { return Owners(); }).get().empty());
}

TEST_CASE(Habits, getCopiesAndTakeMoves) {
    const auto shared = std::make_shared<int>(7);
    const auto future = DirectService().submit([&]() -> const auto& { return shared; });
    CPPUNIT_ASSERT(future.get() == shared && future.get() == shared);
    CPPUNIT_ASSERT(shared.use_count() == 2);
    CPPUNIT_ASSERT(future.take() == shared);
    CPPUNIT_ASSERT(shared.use_count() == 1);
    CPPUNIT_ASSERT_THROW(future.get(), IllegalStateException);
}

TEST_CASE(Habits, aResultWhoseMoveThrowsFailsTheFuture) {
    FutureState state = FutureState::failed;
    for (int nth = 1; state == FutureState::failed; ++nth) {
        const FutureTask future([] { return Fragile(7); });
        Fragile::failMove(nth);
        future.run();
        Fragile::failMove(0);
        state = future.state();
        if (state == FutureState::failed) {
            CPPUNIT_ASSERT_THROW(std::rethrow_exception(future.exceptionNow()), MoveFailure);
        } else {
            CPPUNIT_ASSERT(nth > 1 && future.get(0s).value() == 7);
        }
    }
}

TEST_CASE(Habits, cancelRequestsAStopOnTheTasksToken) {
    Gate started;
    std::atomic<int> stopped{0};
    TestPool pool(1, 1, 0s, unboundedQueue());
    const Future<void> future = pool.submit([&](const std::stop_token& stop) {
        awaitStop(stop, started);
        ++stopped;
    });
    started.awaitArrivals(1);
    future.cancel(true);
    const auto isStopped = [](const std::stop_token& stop) { return stop.stop_requested(); };
    CPPUNIT_ASSERT(!pool.submit(isStopped).get(patience) && stopped == 1);
}

TEST_CASE(Habits, shutdownNowRequestsAStopAndShutdownDoesNot) {
    Gate started;
    std::atomic<int> requests{0};
    TestPool pool(1, 1, 0s, unboundedQueue());
    pool.execute([&](const std::stop_token& stop) {
        const std::stop_callback count(stop, [&] { ++requests; });
        awaitStop(stop, started);
    });
    started.awaitArrivals(1);
    pool.shutdown();
    CPPUNIT_ASSERT_EQUAL(0, requests.load());
    pool.shutdownNow();
    ASSERT_TERMINATES(pool);
    CPPUNIT_ASSERT_EQUAL(1, requests.load());
}

TEST_CASE(Habits, aTokenShowsAnInterruptThatCameBeforeTheTask) {
    Thread::currentThread().interrupt();
    const Future<bool> future =
        DirectService().submit([](const std::stop_token& stop) { return stop.stop_requested(); });
    CPPUNIT_ASSERT(Thread::interrupted() && future.get());
}

TEST_CASE(Habits, aDoneActionThatThrowsAsItsTaskIsDroppedIsReported) {
    const FutureTask<void> future(doNothing(), WhenDone{failWith("in done")});
    ASSERT_CONTAINS(stderrOf([&] { const Task dropped = future; }), "in done");
    CPPUNIT_ASSERT(future.isCancelled());
}

}  // namespace tpe::testing
