#include "properties/conformance/stepping/calls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/scenario/json_file.hpp"
#include "properties/conformance/stepping/kernel.hpp"

namespace tpe::stepping {
namespace {

using model::CallKind;

std::string keysOf(std::string_view call, std::string_view arguments) {
    return fmt::format(R"(,"call":"{}","args":[{}])", call, arguments);
}

std::string argumentsOf(const model::Call& call, const model::Scenario& scenario) {
    const auto task = [&] { return scenario.tasks[static_cast<std::size_t>(call.task)]; };
    switch (call.kind) {
        case CallKind::execute:
            return fmt::format(R"({},"{}")", model::jsonString(task().name),
                               nameOf(task().behaviour));
        case CallKind::remove:
            return model::jsonString(task().name);
        case CallKind::awaitTermination:
            return fmt::to_string(anHour);
        case CallKind::setCorePoolSize:
        case CallKind::setMaximumPoolSize:
            return fmt::to_string(call.size);
        case CallKind::setKeepAliveTime:
            return fmt::to_string(anHour / model::initialKeepAlive * call.size);
        case CallKind::allowCoreThreadTimeOut:
            return fmt::to_string(call.allow);
        default:
            return {};
    }
}

// Each key is there only for a scenario that needs it.
std::string extraKeys(const model::Scenario& scenario) {
    std::vector<std::string> cancelled;
    for (const model::TaskSpec& task : scenario.tasks) {
        if (task.behaviour == model::TaskBehaviour::cancelled) {
            cancelled.push_back(model::jsonString(task.name));
        }
    }
    std::string keys;
    keys += cancelled.empty() ? "" : fmt::format(R"(,"cancelled":[{}])", fmt::join(cancelled, ","));
    keys += scenario.faults.beforeExecute > 0 ? R"(,"beforeExecute":true)" : "";
    keys += scenario.faults.afterExecute > 0 ? R"(,"afterExecute":true)" : "";
    return keys;
}

}  // namespace

std::string createKeys(const refinement::Setup& setup) {
    const model::PoolSettings& pool = setup.scenario.pool;
    const bool isBounded = pool.queue == model::QueueKind::bounded;
    return keysOf(
        "create",
        fmt::format(R"({{"core":{},"max":{},"keepAlive":{},"queue":"{}","capacity":{},)"
                    R"("policy":"{}","semantics":"{}"{}}})",
                    pool.core, pool.max, anHour, isBounded ? "bounded" : nameOf(pool.queue),
                    pool.capacity, nameOf(pool.policy), nameOf(setup.semantics),
                    extraKeys(setup.scenario)));
}

std::string callKeys(const model::Call& call, const model::Scenario& scenario) {
    return keysOf(nameOf(call.kind), argumentsOf(call, scenario));
}

std::string snapshotKeys(const model::Scenario& scenario, const conformance::Hello& port) {
    using judging::Gauges;
    const bool resizes = scenario.makesCall(CallKind::setCorePoolSize) ||
                         scenario.makesCall(CallKind::setMaximumPoolSize);
    std::vector<std::string> names;
    for (const auto& [name, gauge] : gaugeNames) {
        const bool isSize = gauge == &Gauges::corePoolSize || gauge == &Gauges::maximumPoolSize;
        const bool isConstant =
            (isSize && !resizes) || (gauge == &Gauges::allowsCoreThreadTimeOut &&
                                     !scenario.makesCall(CallKind::allowCoreThreadTimeOut));
        if (!isConstant && comparesGauge(port, name)) {
            names.push_back(fmt::format(R"("{}")", name));
        }
    }
    return keysOf("snapshot", fmt::format("{}", fmt::join(names, ",")));
}

}  // namespace tpe::stepping
