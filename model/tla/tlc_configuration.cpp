#include "model/tla/tlc_configuration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "model/pool/properties.hpp"

namespace tpe::model {
namespace {

std::string literal(bool value) {
    return value ? "TRUE" : "FALSE";
}

std::string literal(int value) {
    return std::to_string(value);
}

std::string literal(std::string_view word) {
    return fmt::format("\"{}\"", word);
}

std::string taskLiteral(const Model& model, int task) {
    return literal(detail::tlaTaskName(model, task));
}

std::string taskSet(const Model& model, std::optional<TaskBehaviour> behaviour) {
    std::vector<std::string> names;
    for (int task = 0; task < model.taskCount(); ++task) {
        if (!behaviour || model.task(task).behaviour == behaviour) {
            names.push_back(taskLiteral(model, task));
        }
    }
    return fmt::format("{{{}}}", fmt::join(names, ", "));
}

std::string argumentOf(const Model& model, const Call& call) {
    switch (call.kind) {
        case CallKind::execute:
        case CallKind::remove:
            return ", task |-> " + taskLiteral(model, call.task);
        case CallKind::setCorePoolSize:
        case CallKind::setMaximumPoolSize:
        case CallKind::setKeepAliveTime:
            // All negative sizes throw alike, and TLC cannot read the smallest int.
            return ", size |-> " + literal(std::max(call.size, -1));
        case CallKind::allowCoreThreadTimeOut:
            return ", allow |-> " + literal(call.allow);
        case CallKind::interrupt:
            return ", target |-> " + literal(call.target + 1);
        default:
            return "";
    }
}

std::string callSequences(const Model& model) {
    std::vector<std::string> clients;
    for (int client = 0; client < model.clientCount(); ++client) {
        const std::vector<Call>& calls = model.callsOf(client);
        std::vector<std::string> records;
        records.reserve(calls.size());
        for (const Call& call : calls) {
            records.push_back(fmt::format("[kind |-> {}{}]", literal(nameOf(call.kind)),
                                          argumentOf(model, call)));
        }
        clients.push_back(fmt::format("\n    <<{}>>", fmt::join(records, ",\n      ")));
    }
    return fmt::format("<<{}>>", fmt::join(clients, ","));
}

std::string hosts(const Model& model) {
    std::vector<std::string> names;
    for (int client = 0; client < model.clientCount(); ++client) {
        const int task = model.taskOfClient(client);
        names.push_back(task == none ? "NoTask" : taskLiteral(model, task));
    }
    return fmt::format("<<{}>>", fmt::join(names, ", "));
}

std::vector<std::pair<std::string_view, std::string>> constantsOf(const Model& model) {
    const Scenario& scenario = model.scenario();
    return {
        {"Repaired", literal(model.semantics() == Semantics::repaired)},
        {"Core", literal(scenario.pool.core)},
        {"Max", literal(scenario.pool.max)},
        {"CoreTimeOut", literal(scenario.pool.allowCoreThreadTimeOut)},
        {"QueueKind", literal(nameOf(scenario.pool.queue))},
        {"Capacity", literal(scenario.pool.capacity)},
        {"Policy", literal(nameOf(scenario.pool.policy))},
        {"Timeouts", literal(scenario.timeouts)},
        {"FactoryFaults", literal(scenario.faults.threadFactory)},
        {"StartFaults", literal(scenario.faults.threadStart)},
        {"BeforeExecuteFaults", literal(scenario.faults.beforeExecute)},
        {"AfterExecuteFaults", literal(scenario.faults.afterExecute)},
        {"TerminatedFaults", literal(scenario.faults.terminated)},
        {"Tasks", taskSet(model, std::nullopt)},
        {"Throwing", taskSet(model, TaskBehaviour::throws)},
        {"Blocking", taskSet(model, TaskBehaviour::blocks)},
        {"Cancelled", taskSet(model, TaskBehaviour::cancelled)},
        {"Calls", callSequences(model)},
        {"Hosts", hosts(model)},
        {"SlotCount", literal(detail::tlaSlotCount(model))},
    };
}

}  // namespace

// A name that TLA+ might misread is replaced by the task's number.
std::string detail::tlaTaskName(const Model& model, int task) {
    const std::string& name = model.task(task).name;
    const bool plain = std::ranges::all_of(
        name, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
    return plain ? name : fmt::format("#{}", task);
}

// Each worker that a client starts has one line of replacements, of which two can exist at once.
int detail::tlaSlotCount(const Model& model) {
    int started = 0;
    for (const Call& call : model.scenario().allCalls()) {
        if (call.kind == CallKind::execute || call.kind == CallKind::prestartCoreThread ||
            call.closes()) {
            ++started;
        } else if (call.kind == CallKind::setCorePoolSize) {
            started += std::clamp(call.size, 0, model.taskCount());
        }
    }
    return std::max(1, 2 * started);
}

Files tlcConfiguration(const Model& model, const std::vector<Property>& properties,
                       bool refinement) {
    std::string definitions;
    std::string settings = "SPECIFICATION Spec\nCHECK_DEADLOCK FALSE\n";
    for (const auto& [name, value] : constantsOf(model)) {
        definitions += fmt::format("The{} == {}\n", name, value);
        settings += fmt::format("CONSTANT {0} <- The{0}\n", name);
    }
    for (Property property : properties) {
        const bool invariant = kindOf(property) == PropertyKind::invariant;
        settings += fmt::format("{} {}\n", invariant ? "INVARIANT" : "PROPERTY", nameOf(property));
    }
    if (refinement) {
        settings += "PROPERTY RefinesExecutor\n";
    }

    Files files = detail::specificationModules();
    files["Scenario.tla"] =
        fmt::format("---- MODULE Scenario ----\nEXTENDS ThreadPool\n\n{}====\n", definitions);
    files["Scenario.cfg"] = settings;
    return files;
}

}  // namespace tpe::model
