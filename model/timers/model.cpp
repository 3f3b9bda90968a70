#include "model/timers/model.hpp"

#include <limits>
#include <utility>

#include "model/timers/step_builder.hpp"

namespace tpe::model::timers {
namespace {

struct OwnAction {
    std::string_view name;
    void (*take)(StepBuilder&);
};

#define TPE_DEFINITION(name) OwnAction{#name, name},
constexpr Table<OwnAction, ownActionCount> ownActions{{TPE_TIMER_ACTIONS(TPE_DEFINITION)}};
#undef TPE_DEFINITION

model::Call poolCallFor(const Call& call) {
    switch (call.kind) {
        case CallKind::schedule:
            return {.kind = model::CallKind::execute, .task = call.timer};
        case CallKind::shutdown:
            return {.kind = model::CallKind::shutdown};
        case CallKind::shutdownNow:
            return {.kind = model::CallKind::shutdownNow};
        case CallKind::setCorePoolSize:
            return {.kind = model::CallKind::setCorePoolSize, .size = call.size};
        case CallKind::allowCoreThreadTimeOut:
            return {.kind = model::CallKind::allowCoreThreadTimeOut, .allow = call.value};
        default:
            return {.kind = model::CallKind::prestartCoreThread};
    }
}

model::Scenario poolScenarioFor(const Scenario& scenario) {
    model::Scenario pool;
    pool.pool.core = scenario.core;
    pool.pool.max = std::numeric_limits<int>::max();
    pool.pool.allowCoreThreadTimeOut = scenario.allowCoreThreadTimeOut;
    pool.timeouts = scenario.timeouts;
    for (const TimerSpec& timer : scenario.timers) {
        pool.tasks.emplace_back().name = timer.name;
    }
    for (const std::vector<Call>& calls : scenario.threads) {
        std::ranges::transform(calls, std::back_inserter(pool.threads.emplace_back()), poolCallFor);
    }
    return pool;
}

}  // namespace

void Tick(StepBuilder& step) {
    step.tick();
}

std::string_view nameOf(Action action) {
    return ownActions[static_cast<int>(action)].name;
}

model::Step Step::inPool() const {
    model::Step step(thread, inherited, next.pool);
    step.access = access;
    return step;
}

Model::Model(Scenario scenario, Semantics semantics)
    : scenario_(std::move(scenario)), pool_(poolScenarioFor(scenario_), semantics) {}

const Call* Model::callOf(const State& state, int thread) const {
    if (thread >= pool_.clientCount()) {
        return nullptr;
    }
    const std::vector<Call>& calls = scenario_.threads[static_cast<std::size_t>(thread)];
    const std::size_t index = state.pool.threads[thread].call;
    return index < calls.size() ? &calls[index] : nullptr;
}

bool Model::isScheduled(const State& state, int timer) const {
    const model::Model::Submission submission = pool_.submissionOf(timer);
    return state.pool.threads[submission.client].call > submission.call;
}

State Model::initialState() const {
    State state;
    state.pool = pool_.initialState();
    state.policies = scenario_.policies;
    for (int client = 0; client < pool_.clientCount(); ++client) {
        enterCall(*this, state, client);
    }
    return state;
}

void Model::appendOwnStep(const State& state, int thread, Action action,
                          std::vector<Step>& steps) const {
    steps.push_back({.thread = thread, .action = action, .next = state});
    StepBuilder step(*this, steps.back());
    ownActions[static_cast<int>(action)].take(step);
    if (!step.isEnabled()) {
        steps.pop_back();
    }
}

std::vector<Step> Model::successors(const State& state) const {
    const int threadCount = pool_.threadCount(state.pool);
    std::vector<Step> steps;
    steps.reserve(static_cast<std::size_t>(threadCount) + 2);
    for (int thread = 0; thread < threadCount; ++thread) {
        if (const Action action = state.frames[thread].pc; action == Action::Inherited) {
            appendInheritedSteps(*this, state, thread, steps);
        } else {
            appendOwnStep(state, thread, action, steps);
        }
    }
    appendOwnStep(state, clockThread, Action::Tick, steps);
    return steps;
}

}  // namespace tpe::model::timers
