#include "model/pool/model.hpp"

#include "model/pool/callers.hpp"
#include "model/pool/step_builder.hpp"

namespace tpe::model {
namespace {

using detail::StepBuilder;

struct ActionDefinition {
    std::string_view name;
    void (*take)(StepBuilder&);
};

#define TPE_DEFINITION(name) ActionDefinition{#name, detail::name},
constexpr Table<ActionDefinition, actionCount> actionDefinitions{
    {ActionDefinition{"None", nullptr}, TPE_MODEL_ACTIONS(TPE_DEFINITION)}};
#undef TPE_DEFINITION

}  // namespace

std::string_view nameOf(Action action) {
    return actionDefinitions[static_cast<int>(action)].name;
}

Model::Model(Scenario scenario, Semantics semantics)
    : scenario_(std::move(scenario)),
      semantics_(semantics),
      calls_(scenario_.threads),
      setsKeepAlive_(scenario_.makesCall(CallKind::setKeepAliveTime)) {
    for (int index = 0; index < taskCount(); ++index) {
        if (!task(index).calls.empty()) {
            clientOfTask_[index] = static_cast<int>(calls_.size());
            taskOfClient_[clientOfTask_[index]] = index;
            calls_.push_back(task(index).calls);
        }
    }
    clientCount_ = static_cast<int>(calls_.size());
    for (int client = 0; client < clientCount_; ++client) {
        int index = 0;
        for (const Call& call : callsOf(client)) {
            if (call.kind == CallKind::execute) {
                submissions_[call.task] = {client, index};
            }
            ++index;
        }
    }
}

State Model::initialState() const {
    State state;
    state.core = scenario_.pool.core;
    state.max = scenario_.pool.max;
    state.largestMax = scenario_.pool.max;
    state.allowCoreThreadTimeOut = scenario_.pool.allowCoreThreadTimeOut;
    state.factoryFaultsLeft = static_cast<std::uint8_t>(scenario_.faults.threadFactory);
    state.startFaultsLeft = static_cast<std::uint8_t>(scenario_.faults.threadStart);
    state.beforeExecuteFaultsLeft = static_cast<std::uint8_t>(scenario_.faults.beforeExecute);
    state.afterExecuteFaultsLeft = static_cast<std::uint8_t>(scenario_.faults.afterExecute);
    state.terminatedFaultsLeft = static_cast<std::uint8_t>(scenario_.faults.terminated);
    for (int client = 0; client < std::ssize(scenario_.threads); ++client) {
        state.threads[client] = detail::clientAt(*this, client, 0);
    }
    return state;
}

void Model::appendSuccessors(const State& state, int thread, std::vector<Step>& steps) const {
    const Action action = state.threads[thread].pc;
    int outcomes = action == Action::None ? 0 : 1;
    for (int choice = 0; choice < outcomes; ++choice) {
        StepBuilder step(*this, steps.emplace_back(thread, action, state), choice);
        actionDefinitions[static_cast<int>(action)].take(step);
        outcomes = step.outcomes();
        if (outcomes == 0) {
            steps.pop_back();
        }
    }
}

std::vector<Step> Model::successors(const State& state, int thread) const {
    std::vector<Step> steps;
    appendSuccessors(state, thread, steps);
    return steps;
}

std::vector<Step> Model::successors(const State& state) const {
    std::vector<Step> steps;
    for (int thread = 0; thread < threadCount(state); ++thread) {
        appendSuccessors(state, thread, steps);
    }
    return steps;
}

}  // namespace tpe::model
