#include "model/proof/rows.hpp"

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
inline namespace symbolic {
namespace {

using proof::Row;

// An idle client begins any call. A task is executed only once.
void BeginCall(StepBuilder& step) {
    step.await(step.thread < none);
    step.self.call = anyNextCall();
    step.await(beginCall(step.self, step.call(), step.model));
    if (step.call().kind == CallKind::execute) {
        Bool& submitted = step.state.submitted[step.call().task];
        step.await(step.call().task >= 0 && !submitted);
        submitted = true;
    }
}

#define TPE_FUNCTION(name) name,
constexpr std::array<void (*)(StepBuilder&), actionCount> actionFunctions{
    BeginCall, TPE_MODEL_ACTIONS(TPE_FUNCTION)};
#undef TPE_FUNCTION

proof::Updates updatesTo(State next) {
    State current = anyState();
    const Leaves before = leavesOf(current);
    const Leaves after = leavesOf(next);
    proof::Updates updates;
    for (std::size_t leaf = 0; leaf < before.size(); ++leaf) {
        if (*after[leaf].term != *before[leaf].term) {
            updates.emplace((*before[leaf].term)->value, *after[leaf].term);
        }
    }
    return updates;
}

Row startingRow() {
    const Scenario& scenario = anyScenario();
    State state;
    state.core = scenario.pool.core;
    state.max = scenario.pool.max;
    state.largestMax = scenario.pool.max;
    state.allowCoreThreadTimeOut = scenario.pool.allowCoreThreadTimeOut;
    state.factoryFaultsLeft = scenario.faults.threadFactory;
    state.startFaultsLeft = scenario.faults.threadStart;
    state.beforeExecuteFaultsLeft = scenario.faults.beforeExecute;
    state.afterExecuteFaultsLeft = scenario.faults.afterExecute;
    state.terminatedFaultsLeft = scenario.faults.terminated;
    // What the constructor accepts.
    const Term legal = proof::conjunction(
        {(state.core >= 0).term, (state.core <= state.max).term, (state.max > 0).term});
    return {legal, updatesTo(state)};
}

proof::ActionRows rowsOf(Action action, const Model& model) {
    std::vector<Row> rows;
    std::vector<Term> waits;
    proof::forEachPath([&] {
        Step step{Int(proof::role(proof::Role::self)), {}, anyState()};
        const Int outcome(proof::chosenOutcome());
        StepBuilder builder(model, step, outcome);
        actionFunctions.at(static_cast<std::size_t>(action))(builder);
        // What a choice assumes may be just what is missing when there is nothing to choose.
        waits.push_back(
            proof::conjunction({proof::branchCondition(), (builder.outcomes() <= 0).term}));
        proof::assume((outcome >= 0).term);
        proof::assume((outcome < builder.outcomes()).term);
        if (const Term guard = proof::pathCondition(); guard != proof::truth(false)) {
            rows.push_back({guard, updatesTo(step.next)});
        }
    });
    return {action, rows, proof::disjunction(waits)};
}

}  // namespace
}  // namespace symbolic
}  // namespace tpe::model::detail

namespace tpe::model::proof {

std::string ActionRows::name() const {
    return std::string(action == Action::None ? "BeginCall" : nameOf(action));
}

Transitions transitionsUnder(Semantics semantics) {
    const detail::Model model(semantics);
    Transitions transitions{detail::startingRow(), {}};
    for (int action = 0; action < actionCount; ++action) {
        transitions.actions.push_back(detail::rowsOf(static_cast<Action>(action), model));
    }
    return transitions;
}

}  // namespace tpe::model::proof
