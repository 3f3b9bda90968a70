#pragma once

#include <string>
#include <vector>

#include "model/proof/logic/term.hpp"
#include "model/scenario/scenario.hpp"

// The inductive invariant, as data. It is written in invariant/.
namespace tpe::model::proof {

// Holds of every thread, pair of threads and task that its parameters can stand for.
struct Clause {
    std::string words;
    Term term;
};

// A variable that counts the threads of which something is true, perhaps for each task.
struct Counter {
    Term variable;
    Term counts;
};

// Clauses that every action preserves, given those of the lemmas that it uses. Two lemmas may use
// each other: each is assumed before a step, and shown after it.
struct Lemma {
    std::string name;
    // Whether it has the name of a safety property, and one of its clauses is that property.
    bool statesAProperty = false;
    std::vector<std::string> uses{};
    std::vector<Counter> counters{};
    std::vector<Clause> clauses{};
    // What no action lowers.
    std::vector<Clause> neverFalls{};
    // What is true, of the state and the inputs, whenever `thread` takes a step.
    std::vector<Clause> atEachStep{};
    // When `thread` never has to wait.
    std::vector<Clause> neverWaits{};
};

struct Invariant {
    std::vector<Lemma> lemmas;
    // True of every state, for it only says what sets and bags are.
    std::vector<Clause> axioms;
    // Those whose clauses an action's proof may use, and those of them that it may change.
    std::vector<Term> threadsInView;
    std::vector<Term> threadsTouched;
    std::vector<Term> tasksInView;
    // The program counter of the role `self`.
    Term actingPc;
};

Invariant invariantUnder(Semantics semantics);

// The task that a proof is about, which is any task.
inline Term anyTask() {
    return declareVariable("anyTask", Sort::integer);
}

}  // namespace tpe::model::proof
