#pragma once

// Explorations in which the model leads and the code follows. A pool needs Queues::atomic.

#include "properties/pool/exploration/budget.hpp"
#include "properties/pool/exploration/report.hpp"

namespace tpe::exploration {

// Drives the code along every edge of the model's graph, and compares the state after each.
Report coverEdges(const SharedSubject& subject, const model::Limits& limits = {},
                  Budget budget = Budget());

// Checks the model, and drives the code along each counterexample. The report holds what the code's
// own checks then find, and is inconclusive about a counterexample that they do not confirm,
// or if there is none.
Report replayCounterexamples(const SharedSubject& subject, const model::Limits& limits = {});

// Has the code take a counterexample of the model, which gives each step of its trace a source
// line.
void addSourceLines(const Subject& subject, model::TracedCounterexample& counterexample);

}  // namespace tpe::exploration
