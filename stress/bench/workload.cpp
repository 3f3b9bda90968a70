#include "stress/bench/workload.hpp"

#include <array>

namespace tpe::bench {

std::string_view nameOf(Work work) {
    constexpr std::array names{"flood",     "roundTrip", "cached",  "callerRuns", "timers",
                               "lifecycle", "backlog",   "trickle", "idle"};
    return names.at(static_cast<std::size_t>(work));
}

std::span<const Workload> workloads() {
    using enum Work;
    constexpr std::int64_t million = 1'000'000;
    static constexpr auto all = std::to_array<Workload>({
        {"empty", "Empty tasks, 1 producer, 2 workers", {flood, million}},
        {"empty-4", "Empty tasks, 4 producers, 4 workers", {flood, million, 4, 4}},
        {"round-trip", "submit and get, median", {roundTrip, 5000}},
        {"busy", "Tasks of 2 µs, 2 workers", {flood, 100'000, 1, 2, 2000}},
        {"cached", "Cached pool", {cached, 50'000}},
        {"caller-runs", "Array queue of 1024, caller-runs", {callerRuns, million}},
        {"timers", "Schedule and cancel a million timers", {timers, million, 1, 1}},
        {"lifecycle", "Create, run one task, close", {lifecycle, 1000, 1, 1}},
        {"64-workers", "Empty tasks, 64 workers", {flood, million, 1, 64}},
        {"one-core", "Empty tasks, all on one core", {flood, million}, Figure::wall, true},
        {"backlog", "A backlog of one million", {backlog, million, 1, 1}},
        {"backlog-10", "A backlog of ten million", {backlog, 10 * million, 1, 1}},
        {"memory", "Bytes per queued task, one million", {backlog, million, 1, 1}, Figure::bytes},
        {"memory-10",
         "Bytes per queued task, ten million",
         {backlog, 10 * million, 1, 1},
         Figure::bytes},
        {"trickle", "CPU per task, one every 200 µs", {trickle, 4000}, Figure::cpu},
        {"idle", "CPU per idle millisecond", {idle, 300}, Figure::cpu},
    });
    return all;
}

}  // namespace tpe::bench
