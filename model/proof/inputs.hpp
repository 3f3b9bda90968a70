#pragma once

#include "model/proof/logic/term.hpp"

// What a step may choose freely. They are variables that no state holds.
namespace tpe::model::proof {

// The number of the outcome, of an action that has several.
inline Term chosenOutcome() {
    return declareVariable("chosen.outcome", Sort::integer);
}

// The worker that is visited, made, or handed a task.
inline Term chosenSlot() {
    return declareVariable("chosen.slot", Sort::integer);
}

// The head of the queue. The proof leaves the queue's order open.
inline Term chosenTask() {
    return declareVariable("chosen.task", Sort::integer);
}

// How many workers a hand-off could go to, or how many tasks a purge leaves.
inline Term chosenCount() {
    return declareVariable("chosen.count", Sort::integer);
}

// Begins the name of each input, such as the fields of a thread's next call.
inline constexpr const char* chosenPrefix = "chosen.";

// What one of the questions of model/pool/callers.cpp answers.
inline Term chosenAnswer(const char* question) {
    return declareVariable(std::string(chosenPrefix) + question, Sort::boolean);
}

}  // namespace tpe::model::proof
