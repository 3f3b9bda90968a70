#include "model/sweep/sweep.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <utility>

namespace tpe::model {
namespace {

SweepResult checkOne(const Scenario& scenario, Semantics semantics, const CheckOptions& options) {
    SweepResult result;
    result.scenarios = 1;
    if (options.limits.isStopped()) {
        return result;
    }
    const CheckResult checked = check(Model(scenario, semantics), options);
    result.exhausted = checked.limitReached.empty() ? 1 : 0;
    result.states = checked.progress.states;
    for (Property property : checked.violated()) {
        result.violations[property] = {1, scenario};
    }
    return result;
}

}  // namespace

void SweepResult::add(const SweepResult& later) {
    scenarios += later.scenarios;
    exhausted += later.exhausted;
    states += later.states;
    for (const auto& [property, found] : later.violations) {
        if (const auto [known, isNew] = violations.try_emplace(property, found); !isNew) {
            known->second.scenarios += found.scenarios;
        }
    }
}

SweepResult sweep(const std::vector<Scenario>& scenarios, Semantics semantics, CheckOptions options,
                  const std::function<void(std::size_t)>& onChecked) {
    const auto jobs = static_cast<std::size_t>(std::exchange(options.jobs, 1));
    options.limits.memoryBytes /= jobs;
    options.findShortest = false;

    std::vector<SweepResult> results(scenarios.size());
    std::atomic<std::size_t> next = 0;
    std::mutex reporting;
    std::size_t done = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < scenarios.size(); index = next++) {
            results[index] = checkOne(scenarios[index], semantics, options);
            if (const std::lock_guard lock(reporting); onChecked) {
                onChecked(++done);
            }
        }
    };
    std::vector<std::future<void>> workers(jobs);
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, work);
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }

    SweepResult total;
    for (const SweepResult& result : results) {
        total.add(result);
    }
    return total;
}

}  // namespace tpe::model
