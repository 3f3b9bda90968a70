#include "model/future/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "model/future/model.hpp"

namespace tpe::model::future {
namespace {

std::string nameOrNull(int thread, const FutureScenario& scenario) {
    return thread == nobody ? "null" : scenario.threadName(thread);
}

trace::Values variablesOf(const FutureScenario& scenario, const State& state) {
    trace::Values values;
    for (int index = 0; index < scenario.futureCount(); ++index) {
        const FutureState& future = state.future(index);
        std::vector<std::string> waiters;
        for (int thread = 0; thread < scenario.threadCount(); ++thread) {
            if (future.waiters.contains(thread)) {
                waiters.push_back(scenario.threadName(thread));
            }
        }
        const std::string& name = scenario.future(index).name;
        values.push_back({name + ".state", std::string(nameOf(future.phase))});
        values.push_back({name + ".runner", nameOrNull(future.runner, scenario)});
        values.push_back({name + ".waiters", fmt::format("[{}]", fmt::join(waiters, ", "))});
    }
    std::vector<std::string> interrupted;
    for (int thread = 0; thread < scenario.threadCount(); ++thread) {
        if (state.thread(thread).isInterrupted()) {
            interrupted.push_back(scenario.threadName(thread));
        }
    }
    values.push_back({"interrupted", fmt::format("[{}]", fmt::join(interrupted, ", "))});
    return values;
}

std::string positionOf(const FutureScenario& scenario, const State& state, int thread) {
    const ThreadState& self = state.thread(thread);
    if (self.pc == Action::None) {
        return "has no more to do";
    }
    std::string text =
        fmt::format("in {}, {}{}", toString(currentCall(scenario, state, thread), scenario),
                    self.locals.isParked ? "parked before " : "before ",
                    actionTexts.at(static_cast<std::size_t>(self.pc)));
    for (int future = 0; future < scenario.futureCount(); ++future) {
        if (self.cancelInterrupts.contains(future)) {
            text += ", interrupted by the cancel of " + scenario.future(future).name;
        }
    }
    return text;
}

// What a step that changes no variable has seen or done.
std::string sightOf(Touch touch, const FutureScenario& scenario, const State& from, int thread) {
    const FutureCall& call = currentCall(scenario, from, thread);
    const FutureState& future = from.future(call.future);
    switch (touch) {
        case Touch::loadState:
        case Touch::casState:
        case Touch::awaitState:
            return fmt::format("sees {}", nameOf(future.phase));
        case Touch::loadRunner:
        case Touch::casRunner:
            return "sees the runner " + nameOrNull(future.runner, scenario);
        case Touch::loadWaiters:
        case Touch::changeWaiters:
            return future.waiters.isEmpty() ? "sees no waiter" : "sees a waiter";
        case Touch::expire:
            return "the time is up";
        case Touch::call:
            return scenario.future(call.future).behaviour == TaskBehaviour::returns
                       ? "the callable returns"
                       : "the callable throws";
        case Touch::drop:
            return "destroys the task";
        default:
            return "leaves the interrupt flag as it is";
    }
}

}  // namespace

std::string_view nameOf(Phase phase) {
    constexpr auto names = std::to_array<std::string_view>(
        {"NEW", "COMPLETING", "NORMAL", "EXCEPTIONAL", "CANCELLED", "INTERRUPTING", "INTERRUPTED"});
    return names.at(static_cast<std::size_t>(phase));
}

std::string describe(const Reply& reply, const FutureScenario& scenario) {
    constexpr auto phrases = std::to_array<std::string_view>(
        {"returns", "returns true", "returns false", "returns the value", "throws the exception",
         "throws CancellationException", "throws TimeoutException", "throws InterruptedException"});
    const std::string phrase(phrases.at(static_cast<std::size_t>(reply.answer)));
    return reply.outcome == nobody ? phrase : phrase + " of " + scenario.threadName(reply.outcome);
}

nlohmann::json FutureModel::scenarioJson() const {
    return jsonOf(scenario_);
}

trace::Step FutureModel::traceOf(part::Bytes from, const part::Step& step) const {
    const auto before = part::unpack<State>(from);
    const auto after = part::unpack<State>(step.next);
    const trace::Values old = variablesOf(scenario_, before);
    const trace::Values values = variablesOf(scenario_, after);
    std::vector<std::string> effects;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index] != old[index]) {
            effects.push_back(values[index].name + " = " + values[index].text);
        }
    }
    if (effects.empty()) {
        const Touch touch = touchOf(static_cast<Action>(step.action));
        effects.push_back(sightOf(touch, scenario_, before, step.thread));
    }
    const ThreadState& self = after.thread(step.thread);
    if (self.call != before.thread(step.thread).call) {
        effects.push_back(describe(self.reply, scenario_));
    } else if (self.locals.isParked && !self.locals.isOverdue) {
        effects.emplace_back("parks");
    }
    const std::string call = toString(currentCall(scenario_, before, step.thread), scenario_);
    return {.thread = scenario_.threadName(step.thread),
            .action = std::string(actionTexts.at(static_cast<std::size_t>(step.action))),
            .effect = fmt::format("{}: {}", call, fmt::join(effects, "; ")),
            .values = values};
}

trace::State FutureModel::stateOf(part::Bytes packed) const {
    const auto state = part::unpack<State>(packed);
    trace::State described{variablesOf(scenario_, state)};
    for (int thread = 0; thread < scenario_.threadCount(); ++thread) {
        described.actors.push_back(
            {scenario_.threadName(thread), positionOf(scenario_, state, thread)});
    }
    return described;
}

}  // namespace tpe::model::future
