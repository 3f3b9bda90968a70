#include "model/proof/symbolic/state.hpp"

#include "model/proof/fields.hpp"

namespace tpe::model::detail {
inline namespace symbolic {
namespace {

auto collectorOf(const std::string& prefix, Leaves& leaves) {
    return [&prefix, &leaves](const char* name, auto& field) {
        collect(prefix + name, field, leaves);
    };
}

template <typename Type>
Type madeOfVariables(const std::string& prefix = "") {
    Type value;
    for (const Leaf& leaf : leavesOf(value)) {
        std::vector<Term> parameters;
        if (leaf.hasIndex) {
            parameters.push_back(formalIndex().term);
        }
        if (leaf.hasElement) {
            parameters.push_back(formalElement().term);
        }
        *leaf.term = proof::declareVariable(prefix + leaf.name, (*leaf.term)->sort, parameters);
    }
    return value;
}

}  // namespace

void collect(const std::string& prefix, Call& call, Leaves& leaves) {
    proof::visitCallFields(call, collectorOf(prefix, leaves));
}

void collect(const std::string& prefix, Thread& thread, Leaves& leaves) {
    proof::visitThreadFields(thread, collectorOf(prefix, leaves));
    collect(prefix, thread.call, leaves);
}

void collect(const std::string& prefix, State& state, Leaves& leaves) {
    proof::visitStateFields(state, collectorOf(prefix, leaves));
    collect(prefix, state.threads, leaves);
    collect(prefix + "submitted", state.submitted, leaves);
    collect(prefix + "shutdownNowReturned", state.shutdownNowReturned, leaves);
}

void collect(const std::string& prefix, TaskSpec& task, Leaves& leaves) {
    collect(prefix + "behaviour", task.behaviour, leaves);
}

void collect(const std::string& prefix, Scenario& scenario, Leaves& leaves) {
    proof::visitScenarioFields(scenario, collectorOf(prefix, leaves));
    collect(prefix, scenario.tasks, leaves);
    collect(prefix + "taskCount", scenario.taskCount, leaves);
    collect(prefix + "setsKeepAlive", scenario.setsKeepAlive, leaves);
}

const State& anyState() {
    static const auto state = madeOfVariables<State>();
    return state;
}

const Scenario& anyScenario() {
    static const auto scenario = madeOfVariables<Scenario>();
    return scenario;
}

const Call& anyNextCall() {
    static const auto call = madeOfVariables<Call>(proof::chosenPrefix);
    return call;
}

}  // namespace symbolic
}  // namespace tpe::model::detail
