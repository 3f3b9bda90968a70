#pragma once

// The work that any pool can do, written once. JdkContender.java has the same, step for step.
// A Pool is made from a number of workers, has execute(), and joins its threads when it is
// destroyed.

#include <algorithm>
#include <future>
#include <latch>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "stress/bench/instruments.hpp"

namespace tpe::bench {

template <class Pool>
Sample flood(Pool& pool, const Job& job) {
    const std::int64_t each = job.tasks / job.producers;
    const auto produce = [&pool, each, nanos = job.taskNanos] {
        for (std::int64_t task = 0; task < each; ++task) {
            pool.execute([nanos] {
                if (nanos > 0) {
                    spinFor(nanos);
                }
                Tally::count();
            });
        }
    };
    const Tally tally;
    const Stopwatch stopwatch;
    std::vector<std::jthread> others;
    for (int producer = 1; producer < job.producers; ++producer) {
        others.emplace_back(produce);
    }
    produce();
    tally.await(each * job.producers);
    return stopwatch.per(each * job.producers);
}

// A pool without futures of its own gets the standard library's.
template <class Pool>
void submitAndGet(Pool& pool) {
    if constexpr (requires { pool.submit(Tally::count); }) {
        pool.submit([] { Tally::count(); }).get();
    } else {
        const auto task = std::make_shared<std::packaged_task<void()>>(Tally::count);
        std::future<void> future = task->get_future();
        pool.execute([task] { (*task)(); });
        future.get();
    }
}

template <class Pool>
Sample roundTrip(Pool& pool, const Job& job) {
    std::vector<Clock::duration> times(static_cast<std::size_t>(job.tasks));
    const Tally tally;
    const Stopwatch stopwatch;
    for (Clock::duration& time : times) {
        const auto start = Clock::now();
        submitAndGet(pool);
        time = Clock::now() - start;
    }
    Sample sample = stopwatch.per(job.tasks);
    tally.await(job.tasks);
    std::ranges::sort(times);
    sample.wallNanos = static_cast<double>(times[times.size() / 2].count());
    return sample;
}

template <class Pool>
Sample backlog(Pool& pool, const Job& job) {
    const auto gate = std::make_shared<std::latch>(1);
    std::promise<void> held;
    pool.execute([gate, &held] {
        held.set_value();
        gate->wait();
    });
    held.get_future().wait();
    const Tally tally;
    const double heapBefore = heapBytes();
    const Stopwatch stopwatch;
    for (std::int64_t task = 0; task < job.tasks; ++task) {
        pool.execute([task] { task >= 0 ? Tally::count() : void(); });
    }
    const double bytes = heapBytes() - heapBefore;
    gate->count_down();
    tally.await(job.tasks);
    Sample sample = stopwatch.per(job.tasks);
    sample.bytes = bytes / static_cast<double>(job.tasks);
    return sample;
}

template <class Pool>
Sample trickle(Pool& pool, const Job& job) {
    const Tally tally;
    const Stopwatch stopwatch;
    for (std::int64_t task = 0; task < job.tasks; ++task) {
        pool.execute([] { Tally::count(); });
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    tally.await(job.tasks);
    return stopwatch.per(job.tasks);
}

template <class Pool>
Sample idle(Pool& pool, const Job& job) {
    flood(pool, {Work::flood, 1000});
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    const Stopwatch stopwatch;
    std::this_thread::sleep_for(std::chrono::milliseconds(job.tasks));
    return stopwatch.per(job.tasks);
}

template <class Pool>
Sample lifecycle(const Job& job) {
    const Tally tally;
    const Stopwatch stopwatch;
    for (std::int64_t round = 0; round < job.tasks; ++round) {
        Pool(job.workers).execute([] { Tally::count(); });
    }
    tally.await(job.tasks);
    return stopwatch.per(job.tasks);
}

template <class Pool>
std::optional<Sample> measureOn(const Job& job) {
    if (job.work == Work::lifecycle) {
        return lifecycle<Pool>(job);
    }
    Pool pool(job.workers);
    switch (job.work) {
        case Work::flood:
            return flood(pool, job);
        case Work::roundTrip:
            return roundTrip(pool, job);
        case Work::backlog:
            return backlog(pool, job);
        case Work::trickle:
            return trickle(pool, job);
        case Work::idle:
            return idle(pool, job);
        default:
            return std::nullopt;
    }
}

}  // namespace tpe::bench
