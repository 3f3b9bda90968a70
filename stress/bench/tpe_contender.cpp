#include "stress/bench/contender.hpp"
#include "stress/bench/measure.hpp"
#include "tpe/tpe.hpp"

namespace tpe::bench {
namespace {

using namespace std::chrono_literals;

struct FixedPool : ThreadPoolExecutor {
    explicit FixedPool(int workers) : ThreadPoolExecutor(Executors::newFixedThreadPool(workers)) {}

    Future<int> incrementAfter(Future<int>&& source) {
        return std::move(source).then(*this, [](int value) { return value + 1; });
    }
};

Sample timers(const Job& job) {
    ScheduledThreadPoolExecutor pool(job.workers);
    pool.setRemoveOnCancelPolicy(true);
    std::vector<ScheduledFuture<void>> futures;
    futures.reserve(static_cast<std::size_t>(job.tasks));
    const Stopwatch stopwatch;
    for (std::int64_t timer = 0; timer < job.tasks; ++timer) {
        futures.push_back(pool.schedule([] {}, delayOf(timer)));
    }
    for (ScheduledFuture<void>& future : futures) {
        // Letting go of each future makes freeing it part of the work.
        std::exchange(future, {}).cancel(false);
    }
    if (!pool.getQueue().isEmpty()) {
        throw WrongResult("a cancelled timer is still queued");
    }
    return stopwatch.per(job.tasks);
}

std::optional<Sample> measure(const Job& job) {
    if (job.work == Work::cached) {
        auto pool = Executors::newCachedThreadPool();
        return flood(pool, job);
    }
    if (job.work == Work::callerRuns) {
        ThreadPoolExecutor pool(job.workers, job.workers, 0s,
                                std::make_shared<ArrayBlockingQueue<Task>>(1024),
                                {.handler = CallerRunsPolicy{}});
        return flood(pool, job);
    }
    if (job.work == Work::newPool || job.work == Work::chain) {
        FixedPool pool(job.workers);
        return job.work == Work::chain ? chain(pool, job) : roundTrip(pool, job);
    }
    return job.work == Work::timers ? timers(job) : measureOn<FixedPool>(job);
}

}  // namespace

Contender tpeContender() {
    return {"tpe", measure};
}

}  // namespace tpe::bench
