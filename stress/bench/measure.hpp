#pragma once

// The work that any pool can do, written once. JdkContender.java has the same, step for step.
// A Pool is made from a number of workers, has execute(), and joins its threads when it is
// destroyed.

#include <array>
#include <future>
#include <latch>
#include <memory>
#include <numeric>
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

template <class Pool>
Sample captures(Pool& pool, const Job& job) {
    const Tally tally;
    const Stopwatch stopwatch;
    for (std::int64_t task = 0; task < job.tasks; ++task) {
        std::array<std::int64_t, 8> words{};
        words.fill(task);
        pool.execute([words] {
            if (std::reduce(words.begin(), words.end()) >= 0) {
                Tally::count();
            }
        });
    }
    tally.await(job.tasks);
    return stopwatch.per(job.tasks);
}

// A pool without futures of its own gets the standard library's.
template <class Pool, class F>
auto submitTo(Pool& pool, F function) {
    if constexpr (requires { pool.submit(function); }) {
        return pool.submit(function);
    } else {
        auto task = std::make_shared<std::packaged_task<decltype(function())()>>(function);
        auto future = task->get_future();
        pool.execute([task = std::move(task)] { (*task)(); });
        return future;
    }
}

template <class Pool>
Sample roundTrip(Pool& pool, const Job& job) {
    std::vector<Clock::duration> times(static_cast<std::size_t>(job.tasks));
    const Tally tally;
    const Stopwatch stopwatch;
    for (Clock::duration& time : times) {
        const auto start = Clock::now();
        submitTo(pool, [] { Tally::count(); }).get();
        time = Clock::now() - start;
    }
    const Sample sample = stopwatch.per(job.tasks);
    tally.await(job.tasks);
    return withPercentiles(sample, std::move(times));
}

template <class Pool>
Sample batch(Pool& pool, const Job& job) {
    const auto submit = [&pool](std::int64_t task) {
        return submitTo(pool, [task] { return task; });
    };
    std::vector<decltype(submit(0))> futures;
    futures.reserve(static_cast<std::size_t>(job.tasks));
    const Stopwatch stopwatch;
    for (std::int64_t task = 0; task < job.tasks; ++task) {
        futures.push_back(submit(task));
    }
    for (std::int64_t task = 0; auto& future : futures) {
        if (future.get() != task++) {
            throw WrongResult("a future has another task's result");
        }
    }
    futures.clear();
    return stopwatch.per(job.tasks);
}

// The Pool also has incrementAfter(future), which adds one to its result in a task of the pool.
template <class Pool>
Sample chain(Pool& pool, const Job& job) {
    constexpr int links = 1000;
    const Stopwatch stopwatch;
    std::int64_t tasks = 0;
    for (; tasks < job.tasks; tasks += links) {
        auto future = pool.submit([] { return 0; });
        for (int link = 0; link < links; ++link) {
            future = pool.incrementAfter(std::move(future));
        }
        if (future.get() != links) {
            throw WrongResult("a chain lost a link");
        }
    }
    return stopwatch.per(tasks);
}

template <class Pool>
Sample halfLoad(Pool& pool, const Job& job) {
    flood(pool, {Work::flood, job.workers});
    // Each holds the time of the call, until its task turns that into the wait.
    std::vector<Clock::duration> times(static_cast<std::size_t>(job.tasks));
    const std::chrono::nanoseconds interval(2 * job.taskNanos / job.workers);
    const Tally tally;
    const Stopwatch stopwatch;
    for (auto due = Clock::now(); Clock::duration & time : times) {
        spinUntil(due += interval);
        time = Clock::now().time_since_epoch();
        pool.execute([&time, nanos = job.taskNanos] {
            time = Clock::now().time_since_epoch() - time;
            spinFor(nanos);
            Tally::count();
        });
    }
    tally.await(job.tasks);
    return withPercentiles(stopwatch.per(job.tasks), std::move(times));
}

// The delays of the timers: an hour and more, in no order.
inline std::chrono::milliseconds delayOf(std::int64_t timer) {
    return std::chrono::milliseconds(3'600'000 + timer * 7919 % 1'000'000);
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
        case Work::captures:
            return captures(pool, job);
        case Work::batch:
            return batch(pool, job);
        case Work::halfLoad:
            return halfLoad(pool, job);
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
