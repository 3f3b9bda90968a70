#include "model/proof/audit/auditor.hpp"

#include <algorithm>

#include "model/proof/fields.hpp"
#include "model/proof/inputs.hpp"

namespace tpe::model::proof {
namespace {

std::vector<Term> inputsOf(const Row& row) {
    std::vector<Term> inputs;
    for (const Variable& variable : variables()) {
        const auto usesIt = [&](const auto& update) {
            return mentions(update.second, variable.term);
        };
        if (variable.name.starts_with(chosenPrefix) &&
            (mentions(row.guard, variable.term) || std::ranges::any_of(row.updates, usesIt))) {
            inputs.push_back(variable.term);
        }
    }
    return inputs;
}

}  // namespace

Auditor::Auditor(const Model& model, int slots, const Invariant& invariant,
                 const Transitions& transitions)
    : model_(model), transitions_(transitions), abstraction_(model, slots) {
    add("Axiom", invariant.axioms);
    for (const Lemma& lemma : invariant.lemmas) {
        add(lemma.name, lemma.clauses);
        std::ranges::copy(lemma.counters, std::back_inserter(counters_));
    }
    for (const ActionRows& action : transitions.actions) {
        for (const Row& row : action.rows) {
            inputs_.emplace(&row, inputsOf(row));
        }
    }
}

void Auditor::add(const std::string& lemma, const std::vector<Clause>& clauses) {
    for (const Clause& clause : clauses) {
        Quantified& added =
            clauses_.emplace_back(Quantified{lemma + ": " + clause.words, clause.term, {}});
        for (const Parameter which : {Parameter::thread, Parameter::otherThread, Parameter::task}) {
            if (mentions(clause.term, parameter(which))) {
                added.parameters.push_back(which);
            }
        }
    }
}

void Auditor::count(const Counter& counter, bool byTask, Valuation& valuation) const {
    Bindings bindings;
    for (int task = none; task < (byTask ? valuation.end() : 0); ++task) {
        bindings[Parameter::task] = task;
        int threads = 0;
        for (int thread = valuation.first(); thread < valuation.end(); ++thread) {
            bindings[Parameter::thread] = thread;
            threads += valuation.satisfies(counter.counts, bindings) ? 1 : 0;
        }
        valuation.at(counter.variable, task) = threads;
    }
}

bool Auditor::holdsOfAll(const Quantified& clause, std::size_t bound, const Valuation& valuation,
                         Bindings& bindings) const {
    if (bound == clause.parameters.size()) {
        return valuation.satisfies(clause.term, bindings);
    }
    const Parameter which = clause.parameters[bound];
    for (int value = which == Parameter::task ? none : valuation.first(); value < valuation.end();
         ++value) {
        bindings[which] = value;
        if (!holdsOfAll(clause, bound + 1, valuation, bindings)) {
            return false;
        }
    }
    return true;
}

std::vector<std::string> Auditor::falseIn(const State& state) const {
    Valuation valuation = abstraction_.of(state);
    for (const Counter& counter : counters_) {
        count(counter, !counter.variable->operands.empty(), valuation);
    }
    std::vector<std::string> names;
    Bindings bindings;
    for (const Quantified& clause : clauses_) {
        if (!holdsOfAll(clause, 0, valuation, bindings)) {
            names.push_back(clause.name);
        }
    }
    return names;
}

// In the search, a client begins its next call within the step before. In the proof that is a
// step of its own.
bool Auditor::matchesOnceCallsBegin(Valuation reached, Valuation& target) const {
    const Term pc = abstraction_.variableNamed("pc");
    const std::vector<Row>& beginnings = transitions_.actions.front().rows;
    for (int client = reached.first(); client < none; ++client) {
        if (reached.at(pc, client) != static_cast<int>(Action::None) ||
            target.at(pc, client) == static_cast<int>(Action::None)) {
            continue;
        }
        const Call anyCall;
        visitCallFields(anyCall, [&](const std::string& name, auto /*value*/) {
            reached.at(abstraction_.variableNamed(chosenPrefix + name)) =
                target.at(abstraction_.variableNamed(name), client);
        });
        reached.at(chosenOutcome()) = 0;
        const Bindings bindings{.self = client};
        const auto row = std::ranges::find_if(
            beginnings, [&](const Row& one) { return reached.satisfies(one.guard, bindings); });
        if (row == beginnings.end()) {
            return false;
        }
        reached = reached.after(row->updates, bindings);
    }
    return reached.agreesWith(target, transitions_.start.updates);
}

bool Auditor::startMatches() const {
    const Valuation& scenario = abstraction_.ofScenario();
    Valuation initial = abstraction_.of(model_.initialState());
    return scenario.satisfies(transitions_.start.guard, {}) &&
           matchesOnceCallsBegin(scenario.after(transitions_.start.updates, {}), initial);
}

// Tries every value of each input that the row has.
bool Auditor::leadsTo(const Row& row, std::size_t chosen, Valuation& from, Valuation& target,
                      const Bindings& bindings) const {
    const std::vector<Term>& inputs = inputs_.at(&row);
    if (chosen == inputs.size()) {
        return from.satisfies(row.guard, bindings) &&
               matchesOnceCallsBegin(from.after(row.updates, bindings), target);
    }
    const int end = inputs[chosen]->sort == Sort::boolean ? 2 : from.end();
    for (int value = 0; value < end; ++value) {
        from.at(inputs[chosen]) = value;
        if (leadsTo(row, chosen + 1, from, target, bindings)) {
            return true;
        }
    }
    return false;
}

std::vector<const Row*> Auditor::rowsOf(const State& from, const std::vector<Step>& steps) const {
    Valuation source = abstraction_.of(from);
    std::vector<const Row*> found;
    for (const Step& step : steps) {
        Valuation target = abstraction_.of(step.next);
        const Bindings bindings{.self = abstraction_.numberOf(step.thread)};
        const std::vector<Row>& rows =
            transitions_.actions[static_cast<std::size_t>(step.action)].rows;
        const auto row = std::ranges::find_if(
            rows, [&](const Row& one) { return leadsTo(one, 0, source, target, bindings); });
        found.push_back(row == rows.end() ? nullptr : &*row);
    }
    return found;
}

}  // namespace tpe::model::proof
