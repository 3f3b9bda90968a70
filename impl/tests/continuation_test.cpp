// then(), exceptionally(), handle(), orTimeout(), whenAll() and whenAny().

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "support/allocations.hpp"
#include "support/chains.hpp"
#include "support/scheduler.hpp"
#include "tpe/executors.hpp"
#include "tpe/rejection_policies.hpp"
#include "tpe/when.hpp"

namespace tpe::testing {
namespace {

using Compose = std::function<Future<int>(const int&)>;
using Recover = std::function<int(const std::exception_ptr&)>;
using Futures = std::vector<Future<int>>;
using Box = std::unique_ptr<int>;

}  // namespace

TEST_CASE(Then, runsOnItsExecutorOnceTheResultIsThere) {
    ManualExecutor executor;
    const FutureTask<int> source = pending(1);
    const Future<int> early = source.then(executor, plusOne);
    CPPUNIT_ASSERT(executor.tasks.empty());
    source.run();
    const Future<int> late = source.then(executor, plusOne);
    CPPUNIT_ASSERT(!early.isDone() && !late.isDone() && executor.tasks.front() == early.id());
    executor.runAll();
    CPPUNIT_ASSERT(early.get() == 2 && late.get() == 2);
}

TEST_CASE(Then, severalRunInOrderThoughNobodyHoldsTheirFutures) {
    std::vector<int> order;
    const FutureTask<int> source = pending();
    for (const int number : {1, 2, 3}) {
        source.then(Map([&order, number](int) { return order.emplace_back(number); }));
    }
    source.run();
    CPPUNIT_ASSERT_EQUAL((std::vector{1, 2, 3}), order);
}

TEST_CASE(Then, passesVoidMoveOnlyAndReferenceResults) {
    TestPool pool(2, 2, 0s, unboundedQueue());
    std::string kept = "kept";
    const Future<Box> box = pool.submit(idle).then(
        pool, [owned = std::make_unique<int>(7)]() mutable { return std::move(owned); });
    CPPUNIT_ASSERT_EQUAL(7, box.then([](const Box& borrowed) { return *borrowed; }).get());
    const auto consume = [&](auto taken) -> std::string& { return kept += std::to_string(*taken); };
    const Future<std::string> copied = box.then(pool, consume);
    ASSERT_TEXT("kept7", copied.get());
    ASSERT_THROWS_SAYING(box.then(pool, consume).get(), ExecutionException, "moved out");
    copied.then([](std::string& own) { own.clear(); }).get();
    ASSERT_TEXT("kept7", copied.get());
}

TEST_CASE(Then, aFailureOrACancelSkipsTheCallableAndFailsEveryDependent) {
    ManualExecutor executor;
    const FutureTask<int> failing = pending();
    const Future<int> afterFailure = failing.then(executor, plusOne).then(executor, plusOne);
    const std::exception_ptr cause = noLuck();
    failing.setException(cause);
    CPPUNIT_ASSERT(afterFailure.exceptionNow() == cause);

    const FutureTask<int> cancelled = pending();
    const Future<int> afterCancel = cancelled.then(executor, plusOne);
    cancelled.cancel(false);
    CPPUNIT_ASSERT(!afterCancel.isCancelled() && executor.tasks.empty());
    CPPUNIT_ASSERT_THROW(std::rethrow_exception(afterCancel.exceptionNow()), CancellationException);

    const Map throwing = [](int) -> int { std::rethrow_exception(noLuck()); };
    ASSERT_TEXT("no luck", outcomeOf(ready(1).then(throwing)));
}

TEST_CASE(Then, aCancelFreesTheCallableAndLeavesTheSource) {
    const FutureTask<int> source = pending();
    bool isFreed = false;
    const Future<int> dependent =
        source.then(Map([held = onRelease([&] { isFreed = true; })](int) { return 0; }));
    CPPUNIT_ASSERT(dependent.cancel(true) && isFreed && !source.isDone());
    source.run();
    ASSERT_TEXT("cancelled", outcomeOf(dependent));
}

TEST_CASE(Then, refusesAnEmptyFutureOrCallable) {
    CPPUNIT_ASSERT_THROW(Future<int>().then(plusOne), IllegalStateException);
    ASSERT_THROWS_SAYING(ready(1).then(Map()), std::invalid_argument, "continuation");
    ASSERT_TEXT("the future is empty",
                outcomeOf(ready(1).then(Compose([](int) { return Future<int>(); }))));
}

TEST_CASE(Then, endsAsAReturnedFutureDoesAndKeepsTheCallableUntilThen) {
    FutureTask<int> inner = pending(5);
    bool isFreed = false;
    const Future<int> outer = ready(1).then(Compose(
        [&inner, held = onRelease([&] { isFreed = true; })](int) -> Future<int> { return inner; }));
    CPPUNIT_ASSERT(!outer.isDone() && !isFreed);
    inner.run();
    CPPUNIT_ASSERT(outer.resultNow() == 5 && isFreed);
    ASSERT_TEXT(failedByCancel, outcomeOf(ready(1).then([](int) { return pending(); })));
}

POOL_CASE(Then, endsIfItIsRejectedDiscardedRemovedOrDrained) {
    Gate gate;
    TestPool pool(1, 1, 0s, boundedQueue(2), options);
    occupy(pool, gate, 1);
    const auto next = [&] { return ready(1).then(pool, plusOne); };
    const Future<int> removed = next();
    const Future<int> drained = next();
    CPPUNIT_ASSERT_THROW(std::rethrow_exception(next().exceptionNow()), RejectedExecutionException);
    pool.setRejectedExecutionHandler(DiscardPolicy{});
    ASSERT_TEXT("cancelled", outcomeOf(next()));
    pool.setRejectedExecutionHandler(CallerRunsPolicy{});
    ASSERT_TEXT("2", outcomeOf(next()));
    CPPUNIT_ASSERT(pool.remove(removed.id()) && removed.isCancelled());
    pool.shutdownNow();
    ASSERT_TEXT("cancelled", outcomeOf(drained));
}

TEST_CASE(Then, endsIfTheLastTaskOfItsSourceIsRefused) {
    TestPool pool(1, 1, 0s, unboundedQueue());
    pool.shutdown();
    std::optional<FutureTask<int>> handle = pending();
    const Future<int> source = *handle;
    const Future<int> dependent = source.then(plusOne);
    Task task = *handle;
    handle.reset();
    CPPUNIT_ASSERT_THROW(pool.execute(std::move(task)), RejectedExecutionException);
    ASSERT_TEXT(failedByCancel, outcomeOf(dependent));
}

TEST_CASE(Then, isRejectedByAnExecutorThatWasDestroyedFirst) {
    const FutureTask<int> source = pending();
    Futures dependents;
    {
        auto pool = Executors::newFixedThreadPool(1);
        auto wrapper = Executors::newSingleThreadExecutor();
        InlineExecutor own;
        dependents = {source.then(pool, plusOne), source.then(wrapper, plusOne),
                      source.then(own, plusOne)};
    }
    source.run();
    for (const Future<int>& dependent : dependents) {
        ASSERT_TEXT("the executor has been destroyed", outcomeOf(dependent));
    }
}

TEST_CASE(Then, anAssignedPoolTakesOnlyLaterContinuations) {
    const FutureTask<int> source = pending();
    auto pool = Executors::newFixedThreadPool(1);
    const Future<int> early = source.then(pool, plusOne);
    pool = Executors::newFixedThreadPool(1);
    const Future<int> late = source.then(pool, plusOne);
    source.run();
    CPPUNIT_ASSERT(early.state() == FutureState::failed && late.get() == 2);
}

TEST_CASE(Then, mayDestroyTheExecutorThatRunsIt) {
    auto executor = std::make_unique<InlineExecutor>();
    const Map destroy = [&](int) {
        executor.reset();
        return 0;
    };
    ASSERT_TEXT("0", outcomeOf(ready(1).then(*executor, destroy)));
}

TEST_CASE(Then, runsUnderNoLockWhenAShutdownCancelsATimer) {
    Scheduler scheduler(1);
    scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    std::optional<Background> reader;
    bool couldLock = false;
    scheduler.schedule(idle, 1h).handle([&](const Future<void>&) {
        reader.emplace([&] { static_cast<void>(scheduler.getLargestPoolSize()); });
        couldLock = eventually([&] { return reader->isDone(); });
    });
    scheduler.shutdown();
    CPPUNIT_ASSERT(couldLock);
}

TEST_CASE(Then, losesNothingWithoutMemory) {
    InlineExecutor executor;
    atEveryAllocation([&](const Starve& starve) {
        const FutureTask<int> source = pending();
        Future<int> last;
        const bool threw = starve([&] {
            last = whenAny(source.then(executor, plusOne), source.then(plusOne));
            source.setException(std::make_exception_ptr(0));
        });
        CPPUNIT_ASSERT(threw || last.state() == FutureState::failed);
    });
}

TEST_CASE(Exceptionally, replacesAFailureOrACancelAndPassesAResultOn) {
    ManualExecutor executor;
    Journal causes;
    const Recover recover = [&](const std::exception_ptr& cause) {
        causes.write(whatOf(cause));
        return -1;
    };
    ASSERT_TEXT("1", outcomeOf(ready(1).exceptionally(executor, recover)));
    const FutureTask<int> failing = pending();
    const Future<int> recovered = failing.then(plusOne).exceptionally(executor, recover);
    failing.setException(noLuck());
    executor.runAll();
    ASSERT_TEXT("-1", outcomeOf(recovered));
    const Future<int> dropped = pending().exceptionally(recover);
    ASSERT_TEXT("-1", outcomeOf(dropped));
    ASSERT_TEXT("no luck the task was cancelled", causes.text());
    ASSERT_TEXT("3", outcomeOf(failing.exceptionally([](const auto&) { return ready(3); })));
}

TEST_CASE(Handle, seesEveryOutcome) {
    const FutureTask<int> failing = pending();
    failing.setException(noLuck());
    ASSERT_TEXT("1", ready(1).handle(outcomeOf).get());
    ASSERT_TEXT("no luck", failing.handle(outcomeOf).get());
    // Java's pool leaves a discarded future pending, so this one is destroyed without an outcome.
    TestPool pool(1, 1, 0s, handoffQueue(),
                  {.handler = DiscardPolicy{}, .semantics = Semantics::jdk});
    pool.shutdown();
    const Future<std::string> ofDestroyed = pool.submit([] { return 1; }).handle(outcomeOf);
    ASSERT_TEXT("cancelled", ofDestroyed.resultNow());
}

TEST_CASE(OrTimeout, interruptsItsTaskAndFails) {
    Gate gate;
    Scheduler scheduler(1);
    TestPool pool(1, 1, 0s, unboundedQueue());
    const Future<void> task = pool.submit(gate.task());
    gate.awaitArrivals(1);
    const Future<void> limited = task.orTimeout(scheduler, moment);
    CPPUNIT_ASSERT_THROW(limited.get(), ExecutionException);
    CPPUNIT_ASSERT_THROW(std::rethrow_exception(limited.exceptionNow()), TimeoutException);
    CPPUNIT_ASSERT(task.isCancelled());
    ASSERT_EVENTUALLY(gate.interrupts() == 1);
}

TEST_CASE(OrTimeout, endsWithItsTaskAndCancelsItsTimer) {
    Scheduler scheduler(1);
    scheduler.setRemoveOnCancelPolicy(true);
    const FutureTask<int> quick = pending(4);
    const FutureTask<int> unwanted = pending();
    const Future<int> limited = quick.orTimeout(scheduler, 1h);
    quick.run();
    unwanted.orTimeout(scheduler, 1h).cancel(true);
    CPPUNIT_ASSERT(limited.resultNow() == 4 && unwanted.isCancelled());
    ASSERT_TEXT("cancelled", outcomeOf(unwanted.orTimeout(scheduler, 1h)));
    CPPUNIT_ASSERT(scheduler.getQueue().isEmpty());
}

POOL_CASE(OrTimeout, endsWithoutItsTimerAndLeavesTheTask) {
    Scheduler scheduler(1, options);
    const FutureTask<int> task = pending();
    const Future<int> drained = task.orTimeout(scheduler, 1h);
    scheduler.shutdownNow();
    ASSERT_TEXT("cancelled", outcomeOf(drained));
    ASSERT_CONTAINS(outcomeOf(task.orTimeout(scheduler, 1h)), "rejected");
    task.run();
    ASSERT_TEXT("1", outcomeOf(task.orTimeout(scheduler, 1h)));
}

TEST_CASE(OrTimeout, failsWithWhatItsTimersDecorationThrows) {
    const auto fail = [](Task timer) {
        return [timer = std::move(timer)] { std::rethrow_exception(noLuck()); };
    };
    Scheduler scheduler(1, {.decorateTask = fail});
    const FutureTask<int> task = pending();
    ASSERT_THROWS_SAYING(task.orTimeout(scheduler, 0s).get(patience), ExecutionException,
                         "no luck");
}

TEST_CASE(WhenAll, givesTheResultsInTheRangesOrder) {
    const std::vector sources{pending(1), pending(2), pending(3)};
    sources[1].run();
    const Future<std::vector<int>> all = whenAll(sources);
    sources[2].run();
    CPPUNIT_ASSERT(!all.isDone());
    sources[0].run();
    CPPUNIT_ASSERT_EQUAL((std::vector{1, 2, 3}), all.resultNow());
    CPPUNIT_ASSERT(whenAll(Futures()).resultNow().empty());
    CPPUNIT_ASSERT_THROW(whenAll(Futures(1)), IllegalStateException);
}

TEST_CASE(WhenAll, waitsForAllAndThenFailsAsTheFirstInTheRange) {
    const std::vector sources{pending(), pending(), pending()};
    const Future<std::vector<int>> all = whenAll(sources);
    sources[2].cancel(false);
    sources[1].setException(noLuck());
    CPPUNIT_ASSERT(!all.isDone());
    sources[0].run();
    ASSERT_TEXT("no luck", whatOf(all.exceptionNow()));
}

TEST_CASE(WhenAll, takesVoidMoveOnlyAndMixedResults) {
    const FutureTask<void> nothing(idle);
    const FutureTask<Box> box([] { return std::make_unique<int>(2); });
    const Future<void> none = whenAll({Future<void>(nothing), Future<void>(nothing)});
    const Future<std::tuple<int, Box>> mixed = whenAll(ready(1), nothing, box);
    nothing.run();
    box.run();
    const auto [number, boxed] = mixed.resultNow();
    CPPUNIT_ASSERT(none.state() == FutureState::success && number == 1 && *boxed == 2);
}

TEST_CASE(WhenAny, endsAsTheFirstAndLeavesTheOthers) {
    const std::vector sources{pending(1), pending(2), pending(3)};
    const Future<int> first = whenAny(sources);
    const Future<int> failed = whenAny(sources[0], sources[2]);
    sources[1].run();
    sources[2].setException(noLuck());
    CPPUNIT_ASSERT(first.resultNow() == 2 && !sources[0].isDone());
    ASSERT_TEXT("no luck", outcomeOf(failed));
    ASSERT_THROWS_SAYING(whenAny(Futures()), std::invalid_argument, "futures");
}

TEST_CASE(Memory, aFutureThatLivesLongKeepsNoDependentThatIsDone) {
    const FutureTask<int> lasting = pending();
    const std::int64_t before = liveBytes();
    for (int round = 0; round < 1000; ++round) {
        whenAny(lasting, ready(1), lasting);
        whenAll(Futures{lasting}).cancel(false);
        lasting.then(plusOne).cancel(false);
    }
    CPPUNIT_ASSERT(liveBytes() - before < 4096 && !lasting.isDone());
}

TEST_CASE(Chain, ofContinuationsNeedsABoundedStack) {
    InlineExecutor executor;
    assertChainIsFlat([&](const Future<int>& last) { return last.then(executor, plusOne); });
}

TEST_CASE(Chain, ofHandlersThatCallGetKeepsItsFirstCause) {
    const auto next = [](const Future<int>& done) { return done.get() + 1; };
    const FutureTask<int> failing = pending();
    failing.setException(noLuck());
    CPPUNIT_ASSERT(failing.handle(next).exceptionNow() == failing.exceptionNow());
    assertChainIsFlat([&](const Future<int>& last) { return last.handle(next); });
}

TEST_CASE(Chain, ofEveryKindNeedsABoundedStack) {
    const Compose readyPlusOne = [](int number) { return ready(number + 1); };
    assertChainIsFlat([&](const Future<int>& last) {
        const Future<int> all =
            whenAll(Futures{whenAny(last)}).then([](const auto& results) { return results[0]; });
        return all.then(readyPlusOne);
    });
}

TEST_CASE(Chain, ofTimeOutsIsCancelledOnABoundedStack) {
    Scheduler scheduler(1);
    const FutureTask<int> head = pending();
    Future<int> tail = head;
    for (int link = 0; link < linksInAChain(); ++link) {
        tail = tail.orTimeout(scheduler, 1h);
    }
    onSmallStack([&] { tail.cancel(true); });
    CPPUNIT_ASSERT(head.isCancelled());
}

TEST_CASE(Chain, thatGrowsAsItRunsNeedsABoundedStackAndMayWaitAtAnyDepth) {
    const Compose countDown = [&](int left) {
        const int fewer = ready(left - 2).then(plusOne).get(patience);
        return left == 0 ? ready(7) : ready(fewer).then(countDown);
    };
    onSmallStack([&] { ASSERT_TEXT("7", outcomeOf(countDown(linksInAChain()))); });
}

TEST_CASE(Chain, lateLinksFindTheirOwnContinuationsRunAtOnce) {
    const Map nested = [](int number) { return ready(number).then(plusOne).resultNow(); };
    assertChainIsFlat([&](const Future<int>& last) { return last.then(nested); });
}

}  // namespace tpe::testing
