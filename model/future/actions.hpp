#pragma once

#include <optional>

#include "model/future/state.hpp"

namespace tpe::model::future {

State initialStateOf(const FutureScenario& scenario);

// The action that the thread can take now, if any. It never has a choice.
std::optional<Action> enabledAction(const FutureScenario& scenario, const State& state, int thread);

void take(Action action, const FutureScenario& scenario, Semantics semantics, State& state,
          int thread);

}  // namespace tpe::model::future
