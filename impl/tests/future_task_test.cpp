#include "tpe/future_task.hpp"

#include <list>

#include "support/items.hpp"
#include "support/pools.hpp"

namespace tpe::testing {
namespace {

constexpr bool eitherWay[] = {false, true};

// Continuations cost nothing to a future that nobody chains.
static_assert(sizeof(void*) != 8 || sizeof(detail::FutureCore) <= 64);

int seven() {
    return 7;
}

// Whatever is tried on a future that is done, it keeps its outcome.
void assertFinal(const FutureTask<int>& future, FutureState state) {
    CPPUNIT_ASSERT(!future.cancel(false) && !future.cancel(true) && !future.runAndReset());
    future.run();
    future.set(-1);
    future.setException(std::make_exception_ptr(std::logic_error("too late")));
    CPPUNIT_ASSERT(future.isDone() && future.state() == state);
    CPPUNIT_ASSERT_EQUAL(state == FutureState::cancelled, future.isCancelled());
}

void assertSucceeded(const FutureTask<int>& future, int result) {
    assertFinal(future, FutureState::success);
    CPPUNIT_ASSERT(future.get() == result && future.get(0s) == result);
    CPPUNIT_ASSERT_EQUAL(result, future.resultNow());
    CPPUNIT_ASSERT_THROW(static_cast<void>(future.exceptionNow()), IllegalStateException);
    ASSERT_CONTAINS(future.toString(), "[Completed normally]");
}

void assertFailed(const FutureTask<int>& future, const char* message) {
    assertFinal(future, FutureState::failed);
    ASSERT_THROWS_SAYING(future.get(), ExecutionException, message);
    ASSERT_THROWS_SAYING(future.get(0s), ExecutionException, message);
    CPPUNIT_ASSERT_THROW(future.resultNow(), IllegalStateException);
    ASSERT_TEXT(message, whatOf(future.exceptionNow()));
    ASSERT_CONTAINS(future.toString(), "[Completed exceptionally: ", message);
}

void assertCancelled(const FutureTask<int>& future) {
    assertFinal(future, FutureState::cancelled);
    CPPUNIT_ASSERT_THROW(future.get(), CancellationException);
    CPPUNIT_ASSERT_THROW(future.get(0s), CancellationException);
    CPPUNIT_ASSERT_THROW(future.resultNow(), IllegalStateException);
    CPPUNIT_ASSERT_THROW(static_cast<void>(future.exceptionNow()), IllegalStateException);
    ASSERT_CONTAINS(future.toString(), "[Cancelled]");
}

void assertPending(const FutureTask<int>& future) {
    CPPUNIT_ASSERT(!future.isDone() && !future.isCancelled());
    CPPUNIT_ASSERT(future.state() == FutureState::running);
    CPPUNIT_ASSERT_THROW(future.get(0s), TimeoutException);
    ASSERT_THROWS_SAYING(future.resultNow(), IllegalStateException, "[Not completed]");
    CPPUNIT_ASSERT_THROW(static_cast<void>(future.exceptionNow()), IllegalStateException);
}

// Every way in which a future can end.
constexpr void (*endings[])(const FutureTask<int>&) = {
    [](const FutureTask<int>& future) { future.run(); },
    [](const FutureTask<int>& future) { future.set(1); },
    [](const FutureTask<int>& future) { future.setException(std::make_exception_ptr(1)); },
    [](const FutureTask<int>& future) { future.cancel(false); },
    [](const FutureTask<int>& future) { future.cancel(true); },
};

}  // namespace

TEST_CASE(FutureTask, refusesEmptyArguments) {
    const std::function<int()> empty;
    CPPUNIT_ASSERT_THROW(FutureTask<int>{empty}, std::invalid_argument);
    CPPUNIT_ASSERT_THROW(FutureTask<int>(empty, 1), std::invalid_argument);
    CPPUNIT_ASSERT_THROW(FutureTask(seven).setException(nullptr), std::invalid_argument);
}

TEST_CASE(FutureTask, runsItsCallableOnce) {
    int runs = 0;
    const FutureTask future([&] { return ++runs; });
    assertPending(future);
    future();
    assertSucceeded(future, 1);
    CPPUNIT_ASSERT_EQUAL(1, runs);
}

TEST_CASE(FutureTask, givesAFixedResultAfterItsTask) {
    std::atomic<int> runs{0};
    const FutureTask future(increment(runs), 5);
    future.run();
    assertSucceeded(future, 5);
    CPPUNIT_ASSERT_EQUAL(1, runs.load());
}

TEST_CASE(FutureTask, keepsTheVeryExceptionAsTheCause) {
    const std::exception_ptr cause = std::make_exception_ptr(std::domain_error("bad"));
    const FutureTask future([&]() -> int { std::rethrow_exception(cause); });
    future.run();
    assertFailed(future, "bad");
    try {
        future.get();
    } catch (const ExecutionException& failure) {
        CPPUNIT_ASSERT(failure.getCause() == cause && future.exceptionNow() == cause);
    }
}

TEST_CASE(FutureTask, setAndSetExceptionComeBeforeTheCallable) {
    const FutureTask set(seven);
    set.set(1);
    assertSucceeded(set, 1);

    const FutureTask failed(seven);
    failed.setException(std::make_exception_ptr(std::domain_error("given")));
    assertFailed(failed, "given");

    const FutureTask<void> plain(failWith("never run"));
    plain.set();
    plain.get(0s);
}

TEST_CASE(FutureTask, cancelledBeforeItRunsItNeverRuns) {
    for (const bool mayInterrupt : eitherWay) {
        int runs = 0;
        const FutureTask future([&] { return ++runs; });
        CPPUNIT_ASSERT(future.cancel(mayInterrupt));
        assertCancelled(future);
        CPPUNIT_ASSERT(runs == 0 && !Thread::interrupted());
    }
}

TEST_CASE(FutureTask, cancelInterruptsARunningTaskOnlyIfAsked) {
    for (const bool mayInterrupt : eitherWay) {
        for (const bool throws : eitherWay) {
            Gate gate;
            const FutureTask future([&] {
                gate.passUninterruptibly();
                return throws ? throw std::domain_error("ignored") : 1;
            });
            Background runner([&] {
                future.run();
                CPPUNIT_ASSERT_EQUAL(mayInterrupt, Thread::interrupted());
            });
            gate.awaitArrivals(1);
            CPPUNIT_ASSERT(future.cancel(mayInterrupt) && future.isDone());
            gate.open();
            runner.join();
            assertCancelled(future);
        }
    }
}

TEST_CASE(FutureTask, aSecondRunnerReturnsAtOnce) {
    Gate gate;
    const FutureTask future(gate.task(), 1);
    Background runner([&] { future.run(); });
    gate.awaitArrivals(1);
    future.run();
    CPPUNIT_ASSERT(!future.runAndReset() && gate.arrivals() == 1);
    assertPending(future);
    gate.open();
    CPPUNIT_ASSERT_EQUAL(1, future.get(patience));
}

TEST_CASE(FutureTask, runAndResetRepeatsUntilItThrows) {
    int runs = 0;
    const FutureTask future([&] { return ++runs < 3 ? runs : throw std::domain_error("third"); });
    CPPUNIT_ASSERT(future.runAndReset() && future.runAndReset());
    assertPending(future);
    CPPUNIT_ASSERT(!future.runAndReset());
    assertFailed(future, "third");
    CPPUNIT_ASSERT_EQUAL(3, runs);
}

TEST_CASE(FutureTask, runAndResetNoticesACancelDuringTheRun) {
    Future<int> self;
    const FutureTask future([&] { self.cancel(false); }, 1);
    self = future;
    CPPUNIT_ASSERT(!future.runAndReset());
    assertCancelled(future);
}

TEST_CASE(FutureTask, everyEndingReleasesAllWaitersAndCallsDoneOnce) {
    for (const auto end : endings) {
        Future<int> self;
        int callsWhenDone = 0;
        const FutureTask future(seven, WhenDone{[&] { callsWhenDone += self.isDone() ? 1 : 9; }});
        self = future;
        std::list<Background> waiters;
        for (const Duration timeout : {Duration::max(), Duration(1h), Duration::max()}) {
            waiters.emplace_back([&, timeout] {
                static_cast<void>(thrownBy([&] { future.get(timeout); }));
                CPPUNIT_ASSERT(future.isDone());
            });
            waiters.back().awaitBlocked();
        }
        // One that gives up must not unlink the others.
        CPPUNIT_ASSERT_THROW(future.get(1ms), TimeoutException);
        end(future);
        for (Background& waiter : waiters) {
            waiter.join();
        }
        assertFinal(future, future.state());
        CPPUNIT_ASSERT_EQUAL(1, callsWhenDone);
    }
}

TEST_CASE(FutureTask, aWaiterGetsTheOutcomeThatALaterCallerGets) {
    const auto outcomeOf = [](const FutureTask<int>& future, Duration timeout) {
        int result = 0;
        const std::exception_ptr thrown = thrownBy([&] { result = future.get(timeout); });
        return thrown ? whatOf(thrown) : std::to_string(result);
    };
    for (const auto end : endings) {
        for (const Duration timeout : {Duration::max(), Duration(patience)}) {
            const FutureTask future(seven);
            std::string seen;
            Background waiter([&] { seen = outcomeOf(future, timeout); });
            waiter.awaitBlocked();
            end(future);
            waiter.join();
            CPPUNIT_ASSERT_EQUAL(outcomeOf(future, 0s), seen);
        }
    }
}

TEST_CASE(FutureTask, cancelReleasesItsWaitersWhileTheTaskStillRuns) {
    for (const bool mayInterrupt : eitherWay) {
        Gate gate;
        const FutureTask future([&] { gate.passUninterruptibly(); }, 1);
        Background runner([&] { future.run(); });
        Background waiter([&] { CPPUNIT_ASSERT_THROW(future.get(), CancellationException); });
        gate.awaitArrivals(1);
        waiter.awaitBlocked();
        future.cancel(mayInterrupt);
        waiter.join();
        assertCancelled(future);
        CPPUNIT_ASSERT(!runner.isDone());
        gate.open();
    }
}

TEST_CASE(FutureTask, getTimesOutAndNotEarly) {
    const FutureTask future(seven);
    CPPUNIT_ASSERT_THROW(future.get(-1ns), TimeoutException);
    CPPUNIT_ASSERT_THROW(future.get(std::chrono::nanoseconds::min()), TimeoutException);
    const auto timedGet = [&] { CPPUNIT_ASSERT_THROW(future.get(moment), TimeoutException); };
    CPPUNIT_ASSERT(timeOf(timedGet) >= moment);
    assertPending(future);
}

TEST_CASE(FutureTask, getIsInterruptibleUntilItIsDone) {
    const FutureTask future(seven);
    assertInterruptible([&] { future.get(); });
    assertInterruptible([&] { future.get(std::chrono::hours::max()); });
    future.run();
    Thread::currentThread().interrupt();
    const int result = future.get();
    CPPUNIT_ASSERT(Thread::interrupted() && result == 7);
}

TEST_CASE(FutureTask, anInterruptComesBeforeATimeOutThatHasRunOut) {
    const FutureTask future(seven);
    assertInterruptedWithNoTimeLeft([&](Duration timeout) { future.get(timeout); });
    assertPending(future);
}

TEST_CASE(FutureTask, aPoolKnowsItByItsId) {
    Gate gate;
    TestPool pool(1, 1, 0s, unboundedQueue());
    occupy(pool, gate, 1);
    const FutureTask kept(seven);
    const FutureTask removed(seven);
    pool.execute(kept);
    pool.execute(removed);
    CPPUNIT_ASSERT(pool.remove(removed.id()));
    gate.open();
    CPPUNIT_ASSERT_EQUAL(7, kept.get(patience));
    assertCancelled(removed);
}

TEST_CASE(FutureTask, copiesShareTheOutcomeAndAnEmptyHandleThrows) {
    const FutureTask task(seven);
    Future<int> copy;
    copy = task;
    task.run();
    CPPUNIT_ASSERT(copy.valid() && copy == task && copy != FutureTask(seven) && copy.get() == 7);
    CPPUNIT_ASSERT(!Future<int>().valid());
    ASSERT_THROWS_SAYING(Future<int>().get(), IllegalStateException, "empty");
}

TEST_CASE(FutureTask, aGivenResultOutlastsRunAndReset) {
    const FutureTask<std::string> future([] {}, std::string("the result"));
    CPPUNIT_ASSERT(future.runAndReset());
    future.run();
    CPPUNIT_ASSERT_EQUAL(std::string("the result"), future.get());
}

TEST_CASE(FutureTask, aResultThatCouldNotMoveStaysWhereItWas) {
    const FutureTask<Fragile> future([] { return Fragile(7); });
    future.run();
    Fragile late(8);
    future.set(std::move(late));
    // NOLINTNEXTLINE(bugprone-use-after-move): the future was done, and so did not take it
    CPPUNIT_ASSERT_EQUAL(8, late.value());
    Fragile::failMove(1);
    CPPUNIT_ASSERT_THROW(future.take(), MoveFailure);
    CPPUNIT_ASSERT_EQUAL(7, future.take().value());
}

}  // namespace tpe::testing
