#include "model/sweep/small_scenarios.hpp"

#include <bit>

namespace tpe::model {
namespace {

constexpr int largestSize = 2;

std::vector<PoolSettings> smallPools() {
    std::vector<PoolSettings> pools;
    for (int max = 1; max <= largestSize; ++max) {
        for (int core = 0; core <= max; ++core) {
            for (QueueKind queue : {QueueKind::unbounded, QueueKind::handoff, QueueKind::bounded}) {
                for (Policy policy :
                     {Policy::abort, Policy::callerRuns, Policy::discard, Policy::discardOldest}) {
                    pools.push_back(
                        {core, max, queue, queue == QueueKind::bounded ? 1 : 0, policy});
                }
            }
        }
    }
    return pools;
}

// Scenarios that have only their tasks and submitters.
std::vector<Scenario> workloads(int tasks) {
    Scenario plain;
    plain.threads.emplace_back();
    for (int task = 0; task < tasks; ++task) {
        plain.tasks.push_back({.name = {static_cast<char>('A' + task)}});
        plain.threads.front().push_back({.kind = CallKind::execute, .task = task});
    }
    std::vector<Scenario> all{plain};
    for (TaskBehaviour behaviour : {TaskBehaviour::throws, TaskBehaviour::blocks}) {
        all.emplace_back(plain).tasks.front().behaviour = behaviour;
    }
    if (tasks > 1) {
        std::vector<std::vector<Call>>& threads = all.emplace_back(plain).threads;
        threads.push_back({threads.front().back()});
        threads.front().pop_back();
    }
    return all;
}

std::vector<Call> controlCalls(const PoolSettings& pool, int tasks) {
    std::vector<Call> calls{
        {.kind = CallKind::shutdown},
        {.kind = CallKind::shutdownNow},
        {.kind = CallKind::setMaximumPoolSize, .size = pool.max == 1 ? largestSize : 1},
        {.kind = CallKind::allowCoreThreadTimeOut, .allow = true},
        {.kind = CallKind::prestartCoreThread},
        {.kind = CallKind::remove, .task = tasks - 1},
    };
    for (int core : {pool.core - 1, pool.core + 1}) {
        if (core >= 0 && core <= largestSize) {
            calls.push_back({.kind = CallKind::setCorePoolSize, .size = core});
        }
    }
    return calls;
}

void addEachChoiceOfControls(const Scenario& base, ScenarioSize size, std::vector<Scenario>& all) {
    const std::vector<Call> calls = controlCalls(base.pool, size.tasks);
    for (unsigned chosen = 0; chosen < 1U << calls.size(); ++chosen) {
        if (std::popcount(chosen) != size.controlCalls) {
            continue;
        }
        Scenario& scenario = all.emplace_back(base);
        for (std::size_t index = 0; index < calls.size(); ++index) {
            if ((chosen >> index & 1) != 0) {
                scenario.threads.push_back({calls[index]});
            }
        }
    }
}

}  // namespace

std::vector<Scenario> smallScenarios(ScenarioSize size) {
    std::vector<Scenario> all;
    for (Scenario& scenario : workloads(size.tasks)) {
        for (const PoolSettings& pool : smallPools()) {
            scenario.pool = pool;
            for (bool timeouts : {true, false}) {
                scenario.timeouts = timeouts;
                addEachChoiceOfControls(scenario, size, all);
            }
        }
    }
    return all;
}

}  // namespace tpe::model
