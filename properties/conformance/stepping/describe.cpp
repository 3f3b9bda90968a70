#include "properties/conformance/stepping/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "properties/pool/judge/mapping.hpp"

namespace tpe::stepping {
namespace {

std::string actionOf(const judging::Event& event, const Stop& stop,
                     const model::Scenario& scenario) {
    switch (event.op) {
        case Op::call:
            return event.call != nullptr ? "call " + toString(*event.call, scenario)
                                         : "call snapshot";
        case Op::launch:
            return "begin to run";
        case Op::awaitHandoff:
            return "begin to take";
        case Op::receive:
            return "take";
        default:
            break;
    }
    if (stop.op == Op::wait) {
        return "wait " + stop.object.name;
    }
    std::string action(nameOf(event.op));
    if (!stop.object.name.empty()) {
        return action + ' ' + stop.object.name;
    }
    if (event.task != none) {
        action += ' ' + scenario.tasks[static_cast<std::size_t>(event.task)].name;
    } else if (!stop.task.empty()) {
        action += ' ' + stop.task;
    }
    return event.peer == none ? action : action + ' ' + nameOfThread(event.peer, scenario);
}

std::string effectOf(const judging::Event& event, const Stop& stop) {
    using model::Outcome;
    if (event.outcome == Outcome::interrupted || event.outcome == Outcome::timedOut) {
        return event.outcome == Outcome::timedOut ? "times out" : "is interrupted";
    }
    const bool failed = event.outcome == Outcome::failed;
    const std::string value =
        event.field == Field::ctl ? judging::textOfCtl(event.value) : fmt::to_string(event.value);
    switch (stop.op) {
        case Op::load:
        case Op::size:
            return "sees " + value;
        case Op::store:
        case Op::update:
        case Op::cas:
            return (failed ? "fails on " : "leaves ") + value;
        case Op::isEmpty:
        case Op::isInterrupted:
        case Op::interrupted:
            return event.value != 0 ? "sees true" : "sees false";
        case Op::wait:
            return (event.op == Op::lock ? "wakes, and locks " : "unlocks ") + stop.lock.name;
        case Op::end:
        case Op::threw:
        case Op::terminated:
        case Op::beforeExecute:
        case Op::afterExecute:
            return failed ? "throws" : "";
        default:
            return failed ? "fails" : "";
    }
}

}  // namespace

std::string nameOfThread(int thread, const model::Scenario& scenario) {
    const auto owner = std::ssize(scenario.threads);
    return thread == owner ? "owner"
                           : fmt::format("{}{}", thread < owner ? "client" : "thread", thread);
}

trace::Step traceOf(const judging::Event& event, const Stop& stop, const Kernel& kernel,
                    const model::Scenario& scenario) {
    std::vector<std::string> effects{effectOf(event, stop)};
    const Stop* const next = kernel.stopOf(event.thread);
    if (next == nullptr && event.thread > std::ssize(scenario.threads)) {
        effects.emplace_back("exits");
    } else if (next == nullptr || (next->op == Op::call && event.op != Op::begin)) {
        effects.emplace_back("the call ends");
    }
    std::erase(effects, "");
    return {.thread = nameOfThread(event.thread, scenario),
            .action = actionOf(event, stop, scenario),
            .effect = fmt::format("{}", fmt::join(effects, "; ")),
            .source = stop.at};
}

std::string describeStops(const Kernel& kernel, const model::Scenario& scenario) {
    std::string text;
    for (int thread = 0; thread < kernel.threadCount(); ++thread) {
        if (const Stop* const stop = kernel.stopOf(thread)) {
            const judging::Event next{.op = stop->op, .peer = stop->thread};
            text += fmt::format("\n  {} {} {}{}", nameOfThread(thread, scenario),
                                kernel.optionsOf(thread) == 0 ? "is blocked at" : "stands at",
                                actionOf(next, *stop, scenario),
                                stop->at.empty() ? "" : "  [" + stop->at + ']');
        }
    }
    return text;
}

}  // namespace tpe::stepping
