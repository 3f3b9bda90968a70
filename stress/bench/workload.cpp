#include "stress/bench/workload.hpp"

#include <array>

namespace tpe::bench {

std::string_view nameOf(Work work) {
    constexpr std::array names{"flood",     "captures", "roundTrip", "newPool",    "batch",
                               "chain",     "halfLoad", "cached",    "callerRuns", "timers",
                               "lifecycle", "backlog",  "trickle",   "idle"};
    return names.at(static_cast<std::size_t>(work));
}

std::span<const Workload> workloads() {
    using enum Work;
    using enum Rounds;
    using enum Figure;
    constexpr std::int64_t million = 1'000'000;
    constexpr Job paced{halfLoad, 3000, 1, 1, 10'000};
    constexpr Job backlogOfOne{backlog, million, 1, 1};
    constexpr Job backlogOfTen{backlog, 10 * million, 1, 1};
    static constexpr auto all = std::to_array<Workload>({
        {"empty", "Empty tasks, 1 producer, 2 workers", {flood, million}, timeBoxed},
        {"empty-4", "Empty tasks, 4 producers, 4 workers", {flood, million, 4, 4}, timeBoxed},
        {"captures", "Tasks with 64 bytes of captures", {captures, million}, timeBoxed},
        {"round-trip", "submit and get, median", {roundTrip, 5000}, timeBoxed, p50},
        {"new-pool", "submit and get, a new pool for 1,500 calls", {newPool, 1500}, many, p50},
        {"busy-core",
         "submit and get beside a busy process, mean",
         {roundTrip, 20'000},
         timeBoxed,
         wall,
         Condition::busyCore},
        {"batch", "100,000 submits, then their gets", {batch, 100'000}},
        {"chain", "A chain of continuations, per link", {chain, 200'000}, timeBoxed},
        {"latency-99", "Wait to start at half load, 99th percentile", paced, many, p99},
        {"latency-99.9", "Wait to start at half load, 99.9th percentile", paced, many, p999},
        {"busy", "Tasks of 2 µs, 2 workers", {flood, 100'000, 1, 2, 2000}, timeBoxed},
        {"cached", "Cached pool", {cached, 50'000}, timeBoxed},
        {"caller-runs", "Array queue of 1024, caller-runs", {callerRuns, million}, timeBoxed},
        {"timers", "Schedule and cancel a million timers", {timers, million, 1, 1}},
        {"lifecycle", "Create, run one task, close", {lifecycle, 1000, 1, 1}, timeBoxed},
        {"64-workers", "Empty tasks, 64 workers", {flood, million, 1, 64}, timeBoxed},
        {"one-core",
         "Empty tasks, all on one core",
         {flood, million},
         timeBoxed,
         wall,
         Condition::oneCore},
        {"backlog", "A backlog of one million", backlogOfOne},
        {"backlog-10", "A backlog of ten million", backlogOfTen, few},
        {"memory", "Bytes per queued task, one million", backlogOfOne, one, bytes},
        {"memory-10", "Bytes per queued task, ten million", backlogOfTen, one, bytes},
        {"trickle", "CPU per task, one every 200 µs", {trickle, 2000}, few, cpu},
        {"idle", "CPU per idle millisecond", {idle, 200}, few, cpu},
    });
    return all;
}

}  // namespace tpe::bench
