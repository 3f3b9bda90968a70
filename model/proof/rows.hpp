#pragma once

#include <string>
#include <vector>

#include "model/pool/action.hpp"
#include "model/proof/logic/substitution.hpp"
#include "model/scenario/scenario.hpp"

// The model's actions as formulas.
namespace tpe::model::proof {

// One way through an action, as the thread in the role `self` takes it.
struct Row {
    Term guard;
    Updates updates;
};

struct ActionRows {
    // Where the thread stands. At `None`, its rows are the calls that an idle client may begin.
    Action action;
    std::vector<Row> rows;
    // When the thread has to wait there.
    Term waits;

    std::string name() const;
};

struct Transitions {
    // From any state to the initial one of any scenario, before any call has begun.
    Row start;
    // In the order of `Action`.
    std::vector<ActionRows> actions;
};

// Runs each action on terms, and follows each of its branches.
Transitions transitionsUnder(Semantics semantics);

}  // namespace tpe::model::proof
