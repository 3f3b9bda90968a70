#pragma once

#include <functional>
#include <vector>

#include "model/proof/logic/term.hpp"

// Symbolic execution: code that branches on a term is run once for each way through it.
namespace tpe::model::proof {

// Calls `run` again and again, until its calls of decide() have gone every way.
void forEachPath(const std::function<void()>& run);

// These are for `run`. Elsewhere they throw, unless the condition is a constant.

// Whether the condition holds on this path.
bool decide(Term condition);
// Leaves out the runs in which the condition is false. False if no run is left.
bool assume(Term condition);
// What has been decided and assumed so far.
Term pathCondition();
// The same without what has been assumed.
Term branchCondition();

}  // namespace tpe::model::proof
