// Asio on a pool. Its sanitizer finds any handler or coroutine frame that is left behind.

#include "tpe/asio.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <numeric>

#include "support/full_pool.hpp"
#include "tpe/executors.hpp"

namespace tpe::testing {
namespace {

namespace asio = boost::asio;

using Handler = std::function<void()>;
using Strand = asio::strand<AsioExecutor>;

// Holds its strand, as a session would: a cycle, for as long as it waits in that strand.
Handler sessionOn(const Strand& strand, Journal& journal) {
    return [strand, &journal, held = onRelease([&] { journal.write("freed"); })] {
        journal.write("ran");
    };
}

}  // namespace

TEST_CASE(Asio, postQueuesAndDispatchRunsAtOnceOnThePool) {
    Journal journal;
    auto single = Executors::newSingleThreadExecutor();
    const AsioExecutor executor = asioExecutor(single);
    const Handler outer = [&] {
        asio::post(executor, journal.writer("posted"));
        asio::dispatch(executor, journal.writer("dispatched"));
        journal.write(executor.running_in_this_thread() ? "inside" : "outside");
    };
    asio::dispatch(executor, outer);
    single.close();
    ASSERT_TEXT("dispatched inside posted", journal.text());
    CPPUNIT_ASSERT(!executor.running_in_this_thread() && executor == asioExecutor(single));
}

TEST_CASE(Asio, needsAPool) {
    struct Direct : Executor {
        void execute(Task task) override { task.run(); }
    } direct;
    ASSERT_THROWS_SAYING(static_cast<void>(asioExecutor(direct)), std::invalid_argument, "pool");
}

TEST_CASE(Asio, aStrandKeepsItsOrderOnAFullPool) {
    for (const TaskQueue& queue : {unboundedQueue(), boundedQueue(1), handoffQueue()}) {
        Gate gate;
        std::vector<int> order;
        std::atomic<int> runs{0};
        TestPool pool(2, 2, 0s, queue);
        occupy(pool, gate, 2);
        const Strand strand(asioExecutor(pool));
        std::vector<int> expected(200);
        std::iota(expected.begin(), expected.end(), 0);
        for (const int number : expected) {
            asio::post(asioExecutor(pool), increment(runs));
            asio::post(strand, Handler([&, number] { order.push_back(number); }));
        }
        gate.open();
        ASSERT_EVENTUALLY(runs == 200);
        pool.close();
        CPPUNIT_ASSERT_EQUAL(expected, order);
        CPPUNIT_ASSERT(pool.snapshot().rejectedCount == 0);
    }
}

TEST_CASE(Asio, aBusyStrandFinishesAfterShutdown) {
    Gate gate;
    Journal journal;
    Scoped<ScheduledThreadPoolExecutor> pool(1);
    const Strand strand(asioExecutor(pool));
    asio::post(strand, Handler([&] { gate.pass(); }));
    gate.awaitArrivals(1);
    asio::post(strand, sessionOn(strand, journal));
    pool.shutdown();
    asio::post(asioExecutor(pool), journal.writer("too late"));
    gate.open();
    ASSERT_TERMINATES(pool);
    ASSERT_TEXT("ran freed", journal.text());
    CPPUNIT_ASSERT(pool.snapshot().discardedCount == 1);
}

TEST_CASE(Asio, whatWaitsBesideAFullPoolRunsBeforeItTerminates) {
    FullPool full({}, 1, AbortPolicy{});
    asio::post(asioExecutor(full.pool), full.journal.writer("b"));
    asio::post(asioExecutor(full.pool), full.journal.writer("c"));
    full.pool.shutdown();
    full.gate.open();
    ASSERT_TERMINATES(full.pool);
    ASSERT_TEXT("a b c", full.journal.text());
}

TEST_CASE(Asio, whatATaskPostsAfterShutdownDoesNotWaitForTheLastTimer) {
    Journal journal;
    Scoped<ScheduledThreadPoolExecutor> pool(1);
    pool.schedule(doNothing(), 1h);
    pool.execute([&] {
        pool.shutdown();
        asio::post(asioExecutor(pool), journal.writer("ran"));
    });
    ASSERT_EVENTUALLY(journal.text() == "ran");
}

TEST_CASE(Asio, aHandlerOutlastsTheClearingOfAScheduledPoolsQueue) {
    Gate gate;
    Journal journal;
    Scoped<ScheduledThreadPoolExecutor> pool(1);
    occupy(pool, gate, 1);
    asio::post(asioExecutor(pool), journal.writer("ran"));
    pool.getQueue().clear();
    gate.open();
    ASSERT_EVENTUALLY(journal.text() == "ran");
}

TEST_CASE(Asio, shutdownNowFreesWhatWaitsInAStrand) {
    Gate gate;
    Journal journal;
    TestPool pool(1, 1, 0s, unboundedQueue());
    occupy(pool, gate, 1);
    const Strand strand(asioExecutor(pool));
    asio::post(strand, sessionOn(strand, journal));
    pool.shutdownNow();
    pool.close();
    ASSERT_TEXT("freed", journal.text());
}

TEST_CASE(Asio, aHandlersExceptionGoesToTheUncaughtHandler) {
    Journal journal;
    TestPool pool(1, 1, 0s, unboundedQueue(), {.uncaughtException = journal.failureWriter()});
    asio::post(asioExecutor(pool), failWith("failed"));
    asio::post(asioExecutor(pool), journal.writer("next"));
    pool.close();
    ASSERT_TEXT("failed next", journal.text());
}

TEST_CASE(Asio, aHandlerMayDestroyThePool) {
    Journal journal;
    auto pool = std::make_unique<ThreadPoolExecutor>(Executors::newFixedThreadPool(1));
    const Strand strand(asioExecutor(*pool));
    asio::steady_timer timer(strand, 1h);
    timer.async_wait([held = sessionOn(strand, journal)](boost::system::error_code) {});
    asio::post(strand.get_inner_executor(), Task([owner = std::move(pool)] {}));
    ASSERT_EVENTUALLY(journal.text() == "freed");
    asio::post(strand.get_inner_executor(), sessionOn(strand, journal));
    ASSERT_TEXT("freed freed", journal.text());
}

// Older versions of Asio know only some compilers' coroutines.
#ifdef BOOST_ASIO_HAS_CO_AWAIT
namespace {

asio::awaitable<void> nap(Journal& journal, std::chrono::nanoseconds length) {
    const auto held = onRelease([&] { journal.write("freed"); });
    const auto executor = co_await asio::this_coro::executor;
    co_await asio::post(executor, asio::use_awaitable);
    asio::steady_timer timer(executor, length);
    journal.write(Thread::currentThread().getName());
    co_await timer.async_wait(asio::use_awaitable);
    journal.write(Thread::currentThread().getName());
}

void spawnNap(const asio::any_io_executor& executor, Journal& journal,
              std::chrono::nanoseconds length) {
    asio::co_spawn(executor, nap(journal, length),
                   [&](const std::exception_ptr& failure) { journal.write(whatOf(failure)); });
}

}  // namespace

TEST_CASE(Asio, aCoroutineRunsOnThePool) {
    Journal journal;
    auto pool = Executors::newFixedThreadPool(1, threadFactory({.name = "io"}));
    spawnNap(asioExecutor(pool), journal, moment);
    ASSERT_EVENTUALLY(journal.text() == "io-1 io-1 freed nothing");
}

TEST_CASE(Asio, closeDestroysACoroutineThatStillWaits) {
    for (const bool isOnStrand : {false, true}) {
        Journal journal;
        auto pool = Executors::newFixedThreadPool(1, threadFactory({.name = "io"}));
        const asio::any_io_executor executor =
            isOnStrand ? asio::any_io_executor(Strand(asioExecutor(pool))) : asioExecutor(pool);
        spawnNap(executor, journal, 1h);
        pool.close();
        ASSERT_TEXT("io-1 freed", journal.text());
        spawnNap(executor, journal, 0s);
        ASSERT_TEXT("io-1 freed", journal.text());
    }
}
#endif

}  // namespace tpe::testing
