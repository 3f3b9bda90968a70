#include "model/pool/trace.hpp"

#include <algorithm>

#include "model/pool/describe.hpp"
#include "model/pool/known_faults.hpp"
#include "model/pool/properties.hpp"

namespace tpe::model {
namespace {

Turn turnOf(const Model& model, const State& from, const Step& step) {
    const std::vector<Step> choices = model.successors(from, step.thread);
    const auto chosen = std::ranges::find_if(choices, [&](const Step& choice) {
        return choice.next == step.next && choice.access.outcome == step.access.outcome;
    });
    return {step.thread, static_cast<std::size_t>(chosen - choices.begin())};
}

}  // namespace

trace::Step traceOf(const Model& model, const State& from, const Step& step) {
    return {.thread = threadName(model, step.thread),
            .action = std::string(nameOf(step.action)),
            .effect = effectOf(model, from, step),
            .values = valuesOf(model, step.next)};
}

TracedCounterexample traceOf(const Model& model, const Counterexample& counterexample) {
    const Property property = counterexample.property;
    TracedCounterexample found =
        counterexampleUnder({.property = {nameOf(property), statementOf(property)},
                             .semantics = model.semantics(),
                             .scenario = toJson(model.scenario()),
                             .shortest = counterexample.shortest,
                             .isOwed = kindOf(property) == PropertyKind::eventually,
                             .cycleLength = counterexample.cycle.size()});
    State state = model.initialState();
    for (const std::vector<Step>* const part : {&counterexample.prefix, &counterexample.cycle}) {
        for (const Step& step : *part) {
            found.traced.steps.push_back(traceOf(model, state, step));
            found.turns.push_back(turnOf(model, state, step));
            state = step.next;
        }
    }
    found.traced.finalState = stateOf(model, state);
    found.fault = knownFaultOf(model, property, counterexample.prefix);
    return found;
}

TracedCheck traceOf(const Model& model, const CheckResult& checked) {
    TracedCheck traced{{}, checked.limitReached, checked.progress};
    for (const Counterexample& counterexample : checked.counterexamples) {
        traced.counterexamples.push_back(traceOf(model, counterexample));
    }
    return traced;
}

}  // namespace tpe::model
