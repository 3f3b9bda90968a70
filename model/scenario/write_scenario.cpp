#include <fmt/format.h>

#include "model/scenario/json_file.hpp"
#include "model/scenario/scenario.hpp"
#include "model/scenario/vocabulary.hpp"

namespace tpe::model {
namespace {

std::string list(const std::vector<std::string>& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string object(const std::vector<std::string>& members) {
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

template <typename Value>
std::string member(std::string_view key, const Value& value) {
    return fmt::format(R"("{}": {})", key, value);
}

std::string poolJson(const PoolSettings& pool) {
    std::vector members{member("core", pool.core), member("max", pool.max)};
    if (pool.queue == QueueKind::bounded) {
        members.push_back(member("queue", pool.capacity));
    } else if (pool.queue == QueueKind::handoff) {
        members.push_back(member("queue", jsonString(nameOf(pool.queue))));
    }
    if (pool.policy != Policy::abort) {
        members.push_back(member("policy", jsonString(nameOf(pool.policy))));
    }
    if (pool.allowCoreThreadTimeOut) {
        members.push_back(member("allowCoreThreadTimeOut", true));
    }
    return object(members);
}

std::string threadsJson(const Scenario& scenario) {
    std::vector<std::string> threads;
    for (const std::vector<Call>& thread : scenario.threads) {
        std::vector<std::string> calls;
        calls.reserve(thread.size());
        for (const Call& call : thread) {
            calls.push_back(jsonString(toString(call, scenario)));
        }
        threads.push_back(list(calls));
    }
    return list(threads);
}

std::string expectJson(const Expectations& expect) {
    std::vector<std::string> members;
    for (Semantics semantics : {Semantics::jdk, Semantics::repaired}) {
        std::vector<std::string> names;
        for (Property property : expect.under(semantics)) {
            names.push_back(jsonString(nameOf(property)));
        }
        if (!names.empty()) {
            members.push_back(member(nameOf(semantics), list(names)));
        }
    }
    return object(members);
}

}  // namespace

std::string toJson(const Scenario& scenario) {
    std::vector<std::string> members;
    if (!scenario.about.empty()) {
        members.push_back(member("about", jsonString(scenario.about)));
    }
    members.push_back(member("pool", poolJson(scenario.pool)));
    if (!scenario.timeouts) {
        members.push_back(member("timeouts", false));
    }
    if (scenario.faults != Faults{}) {
        members.push_back(
            member("faults", object({member("threadFactory", scenario.faults.threadFactory),
                                     member("threadStart", scenario.faults.threadStart)})));
    }
    members.push_back(member("threads", threadsJson(scenario)));
    if (scenario.expect != Expectations{}) {
        members.push_back(member("expect", expectJson(scenario.expect)));
    }
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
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
            return fmt::format("{} {}", name, call.size);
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
