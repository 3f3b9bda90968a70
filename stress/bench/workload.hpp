#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

namespace tpe::bench {

// The names are also the words of the protocol with JdkContender.java.
enum class Work {
    // Producers submit tasks as fast as they can.
    flood,
    // The same, with tasks that hold 64 bytes.
    captures,
    // A submit and its get, time after time.
    roundTrip,
    // The same, for tpe and the JDK alone.
    newPool,
    // All submits, then all gets.
    batch,
    // Chains of 1,000 continuations, each a task of the pool.
    chain,
    // Times each task from execute to its start, at a pace that keeps the workers half busy.
    halfLoad,
    cached,
    callerRuns,
    // Schedules all timers, then cancels them, with remove-on-cancel.
    timers,
    // Creates a pool, runs one task, closes the pool.
    lifecycle,
    // Queues tasks behind a held worker, then lets them run.
    backlog,
    // One task every 200 µs.
    trickle,
    // A started pool with nothing to do, for `tasks` milliseconds.
    idle,
};

std::string_view nameOf(Work work);

struct Job {
    Work work;
    std::int64_t tasks;
    int producers = 1;
    int workers = 2;
    int taskNanos = 0;

    bool operator==(const Job&) const = default;
};

// The figures of one round, per task.
struct Sample {
    std::int64_t tasks = 0;
    double wallNanos = 0;
    double cpuNanos = 0;
    double bytes = 0;
    // Percentiles, of work that times each task.
    double p50Nanos = 0;
    double p99Nanos = 0;
    double p999Nanos = 0;
};

// A contender lost a task, or gave no figures.
struct WrongResult : std::runtime_error {
    using runtime_error::runtime_error;
};

enum class Figure { wall, cpu, bytes, p50, p99, p999 };

enum class Rounds {
    usual,
    // For a rate: a slow contender gets fewer tasks, so that its round is no longer than others'.
    timeBoxed,
    // For a size, which does not vary.
    one,
    // For long work.
    few,
    // Enough to give the whole range, in place of the quartiles.
    many,
};

enum class Condition { none, oneCore, busyCore };

struct Workload {
    std::string_view name;
    std::string_view title;
    Job job;
    Rounds rounds = Rounds::usual;
    // What the contenders are compared by.
    Figure figure = Figure::wall;
    Condition condition = Condition::none;
};

std::span<const Workload> workloads();

}  // namespace tpe::bench
