// co_await on a future, resumeOn(), resumeAfter(), and Future as a coroutine's type.

#include <coroutine>
#include <memory>

#include "support/allocations.hpp"
#include "support/chains.hpp"
#include "support/scheduler.hpp"
#include "tpe/executors.hpp"
#include "tpe/rejection_policies.hpp"
#include "tpe/resume.hpp"
#include "tpe/task_order.hpp"

namespace tpe::testing {
namespace {

// A parameter that counts how often its frame is destroyed.
using Witness = std::shared_ptr<void>;

Witness counting(std::atomic<int>& destroyed) {
    return onRelease([&destroyed] { ++destroyed; });
}

// A coroutine needs its own copy of a parameter.
// NOLINTBEGIN(performance-unnecessary-value-param)

Future<int> successorOf(Future<int> input, Witness /*witness*/ = {}) {
    co_return 1 + co_await input;
}

Future<int> twiceOn(Executor& executor, Future<int> input, Witness /*witness*/ = {}) {
    co_await resumeOn(executor);
    co_return 2 * co_await input;
}

Future<int> oneAfter(ScheduledExecutorService& scheduler, Duration delay, Witness /*witness*/) {
    co_await resumeAfter(scheduler, delay);
    co_return 1;
}

Future<int> depthOf(int levels) {
    if (levels == 0) {
        co_return 0;
    }
    co_return 1 + co_await depthOf(levels - 1);
}

// A coroutine of another library, which owns its frame.
struct Foreign {
    struct promise_type {
        Foreign get_return_object() {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        static std::suspend_never initial_suspend() { return {}; }
        static std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        static void unhandled_exception() { std::terminate(); }
    };

    std::coroutine_handle<> frame;
};

Foreign foreignWait(Executor& executor, Future<int> input, Journal& journal) {
    try {
        const int result = co_await input;
        journal.write(std::to_string(result));
        co_await resumeOn(executor);
        journal.write("resumed");
    } catch (const CancellationException&) {
        journal.write("cancelled");
    }
}

// NOLINTEND(performance-unnecessary-value-param)

// An awaitable of another library.
struct Parking : std::suspend_always {
    void await_suspend(std::coroutine_handle<> frame) const { parked = frame; }
    std::coroutine_handle<>& parked;
};

}  // namespace

TEST_CASE(Coroutine, anAwaitFreesItsThread) {
    TestPool pool(1, 1, 0s, unboundedQueue());
    std::atomic<int> destroyed{0};
    const FutureTask<int> input = pending(21);
    const Future<int> result = twiceOn(pool, input, counting(destroyed));
    pool.execute(input);
    CPPUNIT_ASSERT(result.get(patience) == 42 && destroyed == 1);
}

TEST_CASE(Coroutine, startsAtOnceAndMovesToItsExecutor) {
    ManualExecutor executor;
    Journal journal;
    const auto body = [&]() -> Future<void> {
        journal.write("before");
        co_await resumeOn(executor);
        journal.write("after");
    };
    const Future<void> done = body();
    journal.write("called");
    executor.runAll();
    CPPUNIT_ASSERT(done.state() == FutureState::success);
    ASSERT_TEXT("before called after", journal.text());
}

TEST_CASE(Coroutine, passesMoveOnlyResults) {
    using Owned = std::unique_ptr<int>;
    const auto boxed = []() -> Future<Owned> { co_return std::make_unique<int>(3); };
    const auto passed = [&]() -> Future<Owned> {
        Owned box = co_await boxed();
        co_return box;
    };
    CPPUNIT_ASSERT_EQUAL(3, *passed().resultNow());
}

TEST_CASE(Coroutine, anAwaitThrowsTheCauseItself) {
    const FutureTask<int> failing = pending();
    const auto catching = [&]() -> Future<int> {
        try {
            co_return co_await failing;
        } catch (const std::domain_error&) {
            co_return -1;
        }
    };
    const Future<int> caught = catching();
    const Future<int> uncaught = successorOf(failing);
    const std::exception_ptr cause = noLuck();
    failing.setException(cause);
    CPPUNIT_ASSERT(caught.resultNow() == -1 && uncaught.exceptionNow() == cause);
    ASSERT_TEXT("the future is empty", outcomeOf(successorOf({})));
}

TEST_CASE(Coroutine, failsIfNobodyCanCompleteWhatItAwaits) {
    std::atomic<int> destroyed{0};
    Future<int> orphan;
    Future<int> early;
    {
        const FutureTask<int> input = pending();
        FutureTask<int> copy = pending();
        copy = input;
        early = successorOf(copy, counting(destroyed));
        copy = pending();
        orphan = copy;
        ASSERT_TEXT("running", outcomeOf(early));
    }
    ASSERT_TEXT(failedByCancel, outcomeOf(early));
    ASSERT_TEXT("running", outcomeOf(orphan));
    ASSERT_TEXT(failedByCancel, outcomeOf(successorOf(orphan, counting(destroyed))));
    CPPUNIT_ASSERT(destroyed == 2);
    ASSERT_TEXT(failedByCancel, outcomeOf(successorOf(pending())));
    orphan = pending();
    ASSERT_TEXT(failedByCancel, outcomeOf(successorOf(orphan)));
}

TEST_CASE(Coroutine, aCancelDestroysAWaitingFrameAtOnce) {
    ManualExecutor executor;
    Scheduler scheduler(1);
    scheduler.setRemoveOnCancelPolicy(true);
    std::atomic<int> destroyed{0};
    const FutureTask<int> input = pending();
    successorOf(input, counting(destroyed)).cancel(false);
    twiceOn(executor, input, counting(destroyed)).cancel(false);
    oneAfter(scheduler, 1h, counting(destroyed)).cancel(false);
    CPPUNIT_ASSERT(destroyed == 3 && !input.isDone() && scheduler.getQueue().isEmpty());
    input.run();
    executor.runAll();
    CPPUNIT_ASSERT(destroyed == 3);
}

TEST_CASE(Coroutine, aCancelEndsARunningOneAtItsNextAwait) {
    ManualExecutor executor;
    Journal journal;
    Future<void> self;
    const auto body = [&](Future<int> awaited) -> Future<void> {
        const Witness local = onRelease([&] { journal.write("destroyed"); });
        co_await resumeOn(executor);
        self.cancel(true);
        journal.write("cancelled");
        co_await awaited;
        journal.write("resumed");
    };
    const FutureTask<int> later = pending();
    for (const Future<int>& awaited : {ready(1), Future<int>(later)}) {
        self = body(awaited);
        executor.runAll();
    }
    ASSERT_TEXT("cancelled destroyed cancelled destroyed", journal.text());
}

POOL_CASE(Coroutine, endsIfItsResumptionIsRejectedDiscardedOrDrained) {
    Gate gate;
    std::atomic<int> destroyed{0};
    TestPool pool(1, 1, 0s, boundedQueue(1), options);
    occupy(pool, gate, 1);
    const auto next = [&] { return twiceOn(pool, ready(1), counting(destroyed)); };
    const Future<int> drained = next();
    CPPUNIT_ASSERT_THROW(std::rethrow_exception(next().exceptionNow()), RejectedExecutionException);
    pool.setRejectedExecutionHandler(DiscardPolicy{});
    ASSERT_TEXT("cancelled", outcomeOf(next()));
    pool.shutdownNow();
    ASSERT_TEXT("cancelled", outcomeOf(drained));
    CPPUNIT_ASSERT(destroyed == 3);
}

POOL_CASE(Coroutine, aDelayPassesOrEndsWithItsPool) {
    std::atomic<int> destroyed{0};
    Scheduler scheduler(1, options);
    scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    const auto after = [&](Duration delay) {
        return oneAfter(scheduler, delay, counting(destroyed));
    };
    const Future<int> swept = after(1h);
    CPPUNIT_ASSERT(timeOf([&] { after(moment).get(patience); }) >= moment);
    scheduler.shutdown();
    ASSERT_TEXT("cancelled", outcomeOf(swept));
    ASSERT_CONTAINS(outcomeOf(after(1h)), "rejected");
    CPPUNIT_ASSERT(destroyed == 3);
}

TEST_CASE(Coroutine, mayAwaitWhatAnotherLibraryResumesOrDestroys) {
    std::coroutine_handle<> parked;
    const auto body = [&]() -> Future<int> {
        co_await Parking{{}, parked};
        co_return 1;
    };
    const Future<int> resumed = body();
    parked.resume();
    const Future<int> destroyed = body();
    parked.destroy();
    CPPUNIT_ASSERT(resumed.resultNow() == 1 && destroyed.isCancelled());
}

TEST_CASE(Coroutine, aFrameOfAnotherLibraryIsResumedAndNeverDestroyed) {
    ManualExecutor executor;
    Journal journal;
    const FutureTask<int> input = pending(5);
    foreignWait(executor, input, journal).frame.destroy();
    const Foreign dropped = foreignWait(executor, input, journal);
    input.run();
    executor.tasks.clear();
    CPPUNIT_ASSERT(dropped.frame.done());
    dropped.frame.destroy();
    ASSERT_TEXT("5 cancelled", journal.text());
}

TEST_CASE(Coroutine, losesNoFrameWithoutMemory) {
    InlineExecutor executor;
    atEveryAllocation([&](const Starve& starve) {
        std::atomic<int> destroyed{0};
        const FutureTask<int> input = pending();
        Future<int> result;
        {
            const Witness witness = counting(destroyed);
            starve([&] { result = twiceOn(executor, input, witness); });
        }
        input.run();
        CPPUNIT_ASSERT((!result.valid() || result.isDone()) && destroyed == 1);
    });
}

TEST_CASE(Coroutine, aLambdaThatIsATaskKeepsItsCapturesAsLongAsItsFrame) {
    std::atomic<int> destroyed = 0;
    int sum = 0;
    FutureTask<int> input = pending();
    const auto adder = [&] {
        return [&sum, input, witness = counting(destroyed)]() -> Future<void> {
            sum += co_await input;
        };
    };
    ScheduledThreadPoolExecutor timer(1);
    auto pool = Executors::newFixedThreadPool(1);
    pool.execute(adder());
    pool.execute(withPriority(1, adder()));
    pool.submit(adder(), 0);
    const Future<void> kept = pool.submit(adder()).get();
    const Future<void> cancelled = timer.schedule(adder(), Duration::zero()).get();
    pool.close();
    timer.close();
    CPPUNIT_ASSERT_EQUAL(0, destroyed.load());

    cancelled.cancel(false);
    CPPUNIT_ASSERT_EQUAL(1, destroyed.load());
    input.run();
    CPPUNIT_ASSERT(kept.isDone() && sum == 4 && destroyed == 5);
}

TEST_CASE(Coroutine, aTaskThatOnlyReturnsAFutureFreesItsCapturesAsEver) {
    std::atomic<int> destroyed = 0;
    auto task = [input = pending(), witness = counting(destroyed)]() -> Future<int> {
        return input;
    };
    using Closure = decltype(task);
    Task held(std::move(task));
    CPPUNIT_ASSERT(held.target<Closure>() != nullptr);
    held.run();
    held = nullptr;
    CPPUNIT_ASSERT_EQUAL(1, destroyed.load());
    CPPUNIT_ASSERT(!Task(std::function<Future<int>()>()));
}

TEST_CASE(Chain, ofCoroutinesNeedsABoundedStack) {
    assertChainIsFlat([](const Future<int>& last) { return successorOf(last); });
}

TEST_CASE(Chain, ofHopsToAnInlineExecutorNeedsABoundedStack) {
    InlineExecutor executor;
    const auto hop = [&]() -> Future<int> {
        int sum = 0;
        for (int round = 0; round < linksInAChain(); ++round) {
            co_await resumeOn(executor);
            sum += depthOf(1).resultNow();
        }
        co_return sum;
    };
    onSmallStack([&] { CPPUNIT_ASSERT_EQUAL(linksInAChain(), hop().resultNow()); });
}

TEST_CASE(Chain, ofRecursiveCoroutinesNeedsABoundedStack) {
    onSmallStack(
        [] { CPPUNIT_ASSERT_EQUAL(linksInAChain(), depthOf(linksInAChain()).resultNow()); });
}

}  // namespace tpe::testing
