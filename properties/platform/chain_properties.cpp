// Continuations and coroutines against cancel and shutdown. tpe::race searches these on the native
// platform, and properties/components compiles them again for tpe::sim.

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "testing/test_case.hpp"
#include "tpe/tpe.hpp"

#ifdef TPE_SIMULATED
#include "tpe/sim.hpp"
#endif

namespace tpe::chains {
namespace {

using namespace std::chrono_literals;
using Body = std::function<void()>;
using Map = std::function<int(int)>;

#ifdef TPE_SIMULATED
using sim::require;

void search(const Body& body) {
    const sim::Result result = sim::check(body, {.schedules = 2000});
    CPPUNIT_ASSERT_MESSAGE(result.report(), result.ok());
}
#else
void require(bool condition, const char* claim) {
    CPPUNIT_ASSERT_MESSAGE(claim, condition);
}

void search(const Body& body) {
    body();
}
#endif

void concurrently(const std::vector<Body>& bodies) {
    const std::vector<JThread> threads(bodies.begin(), bodies.end());
}

enum Outcome { cancelled = -1, sourceCancelled = -2, rejected = -3, timedOut = -4 };

// The result, or an Outcome. If the future never ends, the search reports a deadlock.
int awaitOutcome(const Future<int>& future) {
    try {
        return future.get();
    } catch (const CancellationException&) {
        return cancelled;
    } catch (const ExecutionException& failure) {
        try {
            std::rethrow_exception(failure.getCause());
        } catch (const CancellationException&) {
            return sourceCancelled;
        } catch (const RejectedExecutionException&) {
            return rejected;
        } catch (const TimeoutException&) {
            return timedOut;
        }
    }
}

FutureTask<int> giving(int result) {
    return FutureTask<int>([result] { return result; });
}

// Counts the calls of a continuation or coroutine that holds token(), and its destructions.
class Tally {
public:
    [[nodiscard]] std::shared_ptr<Tally> token() {
        return {this, [](Tally* self) { ++self->destructions_.write(); }};
    }
    [[nodiscard]] Map plusOne() {
        return [self = token()](int number) { return self->count(number + 1); };
    }
    int count(int result) {
        ++calls_.write();
        return result;
    }

    void requireConsistentWith(int outcome) const {
        require(destructions_.read() == 1, "it is destroyed once");
        require(outcome == cancelled ? calls_.read() <= 1 : calls_.read() == (outcome > 0 ? 1 : 0),
                "it runs once for a result, and not at all for a failure");
    }

private:
    Plain<int> calls_;
    Plain<int> destructions_;
};

// A coroutine needs its own copy of a parameter.
// NOLINTBEGIN(performance-unnecessary-value-param)

Future<int> plusOneOn(Executor& executor, Future<int> input, std::shared_ptr<Tally> tally) {
    const int number = co_await input;
    co_await resumeOn(executor);
    co_return tally->count(number + 1);
}

Future<int> twoAfterDelay(ScheduledExecutorService& scheduler, std::shared_ptr<Tally> tally) {
    co_await resumeAfter(scheduler, 1ms);
    co_return tally->count(2);
}

// NOLINTEND(performance-unnecessary-value-param)

using PlusOne = Future<int> (*)(Executor&, const Future<int>&, Tally&);

Future<int> byThen(Executor& executor, const Future<int>& source, Tally& tally) {
    return source.then(executor, tally.plusOne());
}

Future<int> byReturnedFuture(Executor& executor, const Future<int>& source, Tally& tally) {
    return source.then(executor, [&executor, plusOne = tally.plusOne()](int number) {
        const FutureTask<int> inner = giving(number);
        executor.execute(inner);
        return inner.then(plusOne);
    });
}

Future<int> byCoroutine(Executor& executor, const Future<int>& source, Tally& tally) {
    return plusOneOn(executor, source, tally.token());
}

void searchAgainstCancel(PlusOne plusOne) {
    search([&] {
        Tally tally;
        auto pool = Executors::newFixedThreadPool(1);
        const FutureTask<int> source = giving(1);
        const Future<int> dependent = plusOne(pool, source, tally);
        bool hasCancelled = false;
        concurrently({[&] { source.run(); }, [&] { hasCancelled = dependent.cancel(true); }});
        const int outcome = awaitOutcome(dependent);
        pool.close();
        require(outcome == (hasCancelled ? cancelled : 2), "the cancel or the result wins");
        require(source.get() == 1, "a cancel does not reach the source");
        tally.requireConsistentWith(outcome);
    });
}

void searchAgainstTheSourcesEnd(PlusOne plusOne) {
    search([&] {
        Tally tally;
        auto pool = Executors::newFixedThreadPool(1);
        const FutureTask<int> source = giving(1);
        Future<int> dependent;
        concurrently({[&] { source.run(); }, [&] { source.cancel(true); },
                      [&] { dependent = plusOne(pool, source, tally); }});
        const int outcome = awaitOutcome(dependent);
        pool.close();
        require(outcome == (source.isCancelled() ? sourceCancelled : 2), "it follows its source");
        tally.requireConsistentWith(outcome);
    });
}

void searchAgainstShutdown(PlusOne plusOne) {
    search([&] {
        Tally tally;
        auto pool = Executors::newFixedThreadPool(1);
        pool.prestartCoreThread();
        const FutureTask<int> source = giving(1);
        const Future<int> dependent = plusOne(pool, source, tally);
        concurrently({[&] { source.run(); }, [&] { pool.shutdownNow(); }});
        const int outcome = awaitOutcome(dependent);
        pool.close();
        tally.requireConsistentWith(outcome);
    });
}

ThreadPoolExecutor barePool(PoolOptions options) {
    return Executors::newFixedThreadPool(1, std::move(options));
}

UnconfigurableExecutorService wrappedPool(PoolOptions options) {
    return Executors::newSingleThreadExecutor(std::move(options));
}

// The pool is destroyed while the source ends.
template <class Service>
void searchAgainstDestruction(Service (*make)(PoolOptions), bool inTerminatedHook) {
    search([&] {
        Tally tally;
        std::unique_ptr<Service> pool;
        Latch isGone(1);
        const Body destroy = [&] {
            pool.reset();
            isGone.count_down();
        };
        pool = std::make_unique<Service>(make({.terminated = inTerminatedHook ? destroy : Body()}));
        const FutureTask<int> source = giving(1);
        const Future<int> dependent = byThen(*pool, source, tally);
        concurrently(
            {[&] { source.run(); }, inTerminatedHook ? [&] { pool->shutdown(); } : destroy});
        isGone.wait();
        const int outcome = awaitOutcome(dependent);
        require(outcome == 2 || outcome == rejected, "it runs or is rejected");
    });
}

}  // namespace

TEST_CASE(Then, againstCancel) {
    searchAgainstCancel(byThen);
}
TEST_CASE(Then, againstTheSourcesEnd) {
    searchAgainstTheSourcesEnd(byThen);
}
TEST_CASE(Then, againstShutdown) {
    searchAgainstShutdown(byThen);
}
TEST_CASE(Then, againstThePoolsDestructor) {
    searchAgainstDestruction(barePool, false);
}
TEST_CASE(Then, againstAHookThatDestroysThePool) {
    searchAgainstDestruction(barePool, true);
}
TEST_CASE(Then, againstAHookThatDestroysAWrapper) {
    searchAgainstDestruction(wrappedPool, true);
}

TEST_CASE(ReturnedFuture, againstCancel) {
    searchAgainstCancel(byReturnedFuture);
}
TEST_CASE(ReturnedFuture, againstShutdown) {
    searchAgainstShutdown(byReturnedFuture);
}

TEST_CASE(Coroutine, againstCancel) {
    searchAgainstCancel(byCoroutine);
}
TEST_CASE(Coroutine, againstTheSourcesEnd) {
    searchAgainstTheSourcesEnd(byCoroutine);
}
TEST_CASE(Coroutine, againstShutdown) {
    searchAgainstShutdown(byCoroutine);
}

TEST_CASE(Coroutine, againstTheLastFutureTask) {
    search([] {
        Tally tally;
        auto pool = Executors::newFixedThreadPool(1);
        std::optional<FutureTask<int>> task = giving(1);
        const Future<int> source = *task;
        Future<int> result;
        concurrently({[&] { task.reset(); }, [&] { result = byCoroutine(pool, source, tally); }});
        require(awaitOutcome(result) == sourceCancelled, "it does not wait in vain");
        tally.requireConsistentWith(sourceCancelled);
    });
}

TEST_CASE(ResumeAfter, againstCancelAndShutdown) {
    search([] {
        Tally tally;
        ScheduledThreadPoolExecutor scheduler(1);
        Future<int> result;
        concurrently({[&] { scheduler.shutdownNow(); },
                      [&] {
                          result = twoAfterDelay(scheduler, tally.token());
                          result.cancel(false);
                      }});
        const int outcome = awaitOutcome(result);
        scheduler.close();
        tally.requireConsistentWith(outcome);
    });
}

TEST_CASE(Exceptionally, againstCancelAndShutdown) {
    search([] {
        auto pool = Executors::newFixedThreadPool(1);
        const FutureTask<int> source = giving(1);
        const Future<int> recovered = source.exceptionally(pool, [](const auto&) { return 2; });
        concurrently(
            {[&] { source.run(); }, [&] { source.cancel(false); }, [&] { pool.shutdownNow(); }});
        const int outcome = awaitOutcome(recovered);
        require(source.isCancelled() ? outcome == 2 || outcome == rejected : outcome == 1,
                "only a recovery needs the pool");
    });
}

TEST_CASE(WhenAll, againstCancelAndShutdown) {
    search([] {
        auto pool = Executors::newFixedThreadPool(1);
        const std::vector sources{giving(1), giving(2)};
        pool.prestartCoreThread();
        pool.execute(sources[0]);
        Future<int> sum;
        concurrently({[&] { sources[1].run(); }, [&] { pool.shutdownNow(); },
                      [&] {
                          const Future<std::vector<int>> all = whenAll(sources);
                          sum =
                              all.then([](const auto& parts) { return 10 * parts[0] + parts[1]; });
                          whenAll(sources).cancel(false);
                      }});
        const int outcome = awaitOutcome(sum);
        require(outcome == (sources[0].isCancelled() ? sourceCancelled : 12), "it follows both");
    });
}

TEST_CASE(WhenAny, againstCancelAndShutdown) {
    search([] {
        auto pool = Executors::newFixedThreadPool(1);
        const std::vector sources{giving(1), giving(2)};
        pool.prestartCoreThread();
        pool.execute(sources[0]);
        Future<int> first;
        concurrently({[&] { sources[1].run(); }, [&] { pool.shutdownNow(); },
                      [&] {
                          first = whenAny(sources);
                          whenAny(sources).cancel(false);
                      }});
        const int outcome = awaitOutcome(first);
        require(outcome == 2 || outcome == (sources[0].isCancelled() ? sourceCancelled : 1),
                "it follows one");
    });
}

TEST_CASE(WhenAny, takesOneMoveOnlyResult) {
    search([] {
        using Box = std::unique_ptr<int>;
        const auto boxed = [](int number) {
            return FutureTask<Box>([number] { return std::make_unique<int>(number); });
        };
        const std::vector sources{boxed(0), boxed(1)};
        const Future<Box> first = whenAny(sources);
        concurrently({[&] { sources[0].run(); }, [&] { sources[1].run(); }});
        const int loser = 1 - *first.get();
        require(*sources[static_cast<std::size_t>(loser)].get() == loser,
                "the other keeps its own");
    });
}

TEST_CASE(OrTimeout, againstItsTask) {
    search([] {
        ScheduledThreadPoolExecutor scheduler(1);
        const FutureTask<int> task = giving(1);
        Future<int> limited;
        concurrently({[&] { limited = task.orTimeout(scheduler, 0s); },
                      [&] {
                          task.run();
                          Thread::interrupted();
                      }});
        const int outcome = awaitOutcome(limited);
        require(outcome == (task.isCancelled() ? timedOut : 1), "a time-out cancels its task");
    });
}

TEST_CASE(OrTimeout, againstCancelAndShutdown) {
    search([] {
        ScheduledThreadPoolExecutor scheduler(1);
        const FutureTask<int> task = giving(1);
        const Future<int> limited = task.orTimeout(scheduler, 1ms);
        bool hasCancelled = false;
        concurrently(
            {[&] { hasCancelled = limited.cancel(false); }, [&] { scheduler.shutdownNow(); }});
        const int outcome = awaitOutcome(limited);
        require(outcome == cancelled || outcome == timedOut, "it ends");
        require(task.isCancelled() || (!hasCancelled && outcome == cancelled),
                "only a timer that is dropped leaves the task running");
    });
}

}  // namespace tpe::chains
