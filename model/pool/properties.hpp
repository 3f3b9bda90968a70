#pragma once

#include "model/pool/model.hpp"

namespace tpe::model {

enum class PropertyKind {
    invariant,   // True in every state.
    step,        // True of every step.
    eventually,  // Never owed for ever, in a run that is weakly fair to each thread.
};

PropertyKind kindOf(Property property);

// Each of these is false for a property of another kind.
bool isViolatedIn(Property property, const Model& model, const State& state);
bool isViolatedBy(Property property, const Model& model, const State& from, const Step& step);
// Whether the pool still owes what the property promises. A run violates the property if it comes
// to rest in such a state, or stays in such states for ever.
bool isOwedIn(Property property, const Model& model, const State& state);

// Threads that have raised workerCount and have no worker in the set for it.
int reservedCount(const Model& model, const State& state);
// Workers that have lowered workerCount and are still in the set.
int leavingCount(const Model& model, const State& state);

}  // namespace tpe::model
