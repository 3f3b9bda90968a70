#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/scenario/json_file.hpp"
#include "model/scenario/scenario.hpp"
#include "model/scenario/vocabulary.hpp"

namespace tpe::model {
namespace {

nlohmann::json poolJson(const PoolSettings& pool) {
    nlohmann::json json{{"core", pool.core}, {"max", pool.max}};
    if (pool.queue == QueueKind::bounded) {
        json["queue"] = pool.capacity;
    } else if (pool.queue == QueueKind::handoff) {
        json["queue"] = nameOf(pool.queue);
    }
    if (pool.policy != Policy::abort) {
        json["policy"] = nameOf(pool.policy);
    }
    if (pool.allowCoreThreadTimeOut) {
        json["allowCoreThreadTimeOut"] = true;
    }
    return json;
}

nlohmann::json callsJson(const std::vector<Call>& calls, const Scenario& scenario) {
    nlohmann::json json = nlohmann::json::array();
    for (const Call& call : calls) {
        json.push_back(toString(call, scenario));
    }
    return json;
}

}  // namespace

nlohmann::json jsonOf(const Scenario& scenario) {
    nlohmann::json json{{"pool", poolJson(scenario.pool)}};
    if (!scenario.about.empty()) {
        json["about"] = scenario.about;
    }
    if (!scenario.timeouts) {
        json["timeouts"] = false;
    }
    for (const auto& [name, count] : detail::faultNames) {
        if (scenario.faults.*count > 0) {
            json["faults"][std::string(name)] = scenario.faults.*count;
        }
    }
    for (const std::vector<Call>& thread : scenario.threads) {
        json["threads"].push_back(callsJson(thread, scenario));
    }
    for (const TaskSpec& task : scenario.tasks) {
        if (!task.calls.empty()) {
            json["tasks"][task.name] = callsJson(task.calls, scenario);
        }
    }
    for (Semantics semantics : {Semantics::jdk, Semantics::repaired}) {
        for (Property property : scenario.expect.under(semantics)) {
            json["expect"][std::string(nameOf(semantics))].push_back(nameOf(property));
        }
    }
    return json;
}

std::string toJson(const Scenario& scenario) {
    return fileTextOf(jsonOf(scenario));
}

std::string toString(const Call& call, const Scenario& scenario) {
    const std::string_view name = nameOf(call.kind);
    switch (call.kind) {
        case CallKind::execute:
        case CallKind::remove: {
            const TaskSpec& task = scenario.tasks.at(static_cast<std::size_t>(call.task));
            if (call.kind == CallKind::remove || task.behaviour == TaskBehaviour::returns) {
                return fmt::format("{} {}", name, task.name);
            }
            return fmt::format("{} {} {}", name, task.name, nameOf(task.behaviour));
        }
        case CallKind::setCorePoolSize:
        case CallKind::setMaximumPoolSize:
        case CallKind::setKeepAliveTime:
            return fmt::format("{} {}", name, call.size);
        case CallKind::interrupt:
            return fmt::format("{} {}", name, call.target);
        case CallKind::allowCoreThreadTimeOut:
            return fmt::format("{} {}", name, call.allow);
        default:
            return std::string(name);
    }
}

std::string_view nameOf(Semantics semantics) {
    return detail::semanticsNames.at(static_cast<std::size_t>(semantics));
}

std::string_view nameOf(QueueKind kind) {
    return kind == QueueKind::bounded ? "bounded"
                                      : detail::queueNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(Policy policy) {
    return detail::policyNames.at(static_cast<std::size_t>(policy));
}

std::string_view nameOf(CallKind kind) {
    return detail::callNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(TaskBehaviour behaviour) {
    return detail::behaviourNames.at(static_cast<std::size_t>(behaviour));
}

}  // namespace tpe::model
