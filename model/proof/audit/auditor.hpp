#pragma once

#include "model/proof/audit/abstraction.hpp"
#include "model/proof/invariant.hpp"
#include "model/proof/rows.hpp"

namespace tpe::model::proof {

// Holds the proof's terms against the states and steps of one scenario's search.
class Auditor {
public:
    Auditor(const Model& model, int slots, const Invariant& invariant,
            const Transitions& transitions);

    // The axioms and clauses that are false, each as "Lemma: words".
    std::vector<std::string> falseIn(const State& state) const;

    bool startMatches() const;

    // The row that makes each of these steps from the state, or null.
    std::vector<const Row*> rowsOf(const State& from, const std::vector<Step>& steps) const;

private:
    // A clause, with the parameters that it has.
    struct Quantified {
        std::string name;
        Term term;
        std::vector<Parameter> parameters;
    };

    void add(const std::string& lemma, const std::vector<Clause>& clauses);
    void count(const Counter& counter, bool byTask, Valuation& valuation) const;
    bool holdsOfAll(const Quantified& clause, std::size_t bound, const Valuation& valuation,
                    Bindings& bindings) const;
    bool leadsTo(const Row& row, std::size_t chosen, Valuation& from, Valuation& target,
                 const Bindings& bindings) const;
    bool matchesOnceCallsBegin(Valuation reached, Valuation& target) const;

    const Model& model_;
    const Transitions& transitions_;
    Abstraction abstraction_;
    std::vector<Counter> counters_;
    std::vector<Quantified> clauses_;
    std::unordered_map<const Row*, std::vector<Term>> inputs_;
};

}  // namespace tpe::model::proof
