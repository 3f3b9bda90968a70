#pragma once

#include "model/proof/invariant.hpp"
#include "model/proof/rows.hpp"

// What a solver must refute for a lemma to hold.
namespace tpe::model::proof {

// That one action, or the start, makes no clause false.
struct Obligation {
    std::string action;
    // For each clause that the action could break: the states and choices in which it does.
    std::vector<Clause> breaches;
    // The start comes from no state, and so assumes nothing.
    bool assumesHypothesis = true;
};

struct LemmaProof {
    std::string name;
    // Itself, and the lemmas that it uses, directly or not. It holds if all their obligations do.
    std::vector<std::string> restsOn;
    // Instances of their clauses, in the state before the action.
    std::vector<Clause> hypothesis;
    // An action that leaves all of the lemma's terms as they were has none.
    std::vector<Obligation> obligations;
};

// Of these lemmas and all that they rest on, in the invariant's order.
std::vector<LemmaProof> proofsOf(const std::vector<std::string>& lemmas, const Invariant& invariant,
                                 const Transitions& transitions);

// Instances of the clauses of these lemmas.
std::vector<Clause> hypothesisOf(const std::vector<std::string>& lemmas,
                                 const Invariant& invariant);

// The row's guard, and that the acting thread is at its action.
Term conditionOf(const Row& row, Action action, const Invariant& invariant);

}  // namespace tpe::model::proof
