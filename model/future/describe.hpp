#pragma once

#include <string>

#include "model/future/state.hpp"

// States and steps in words.
namespace tpe::model::future {

// As in Java: "NEW".
std::string_view nameOf(Phase phase);

// "returns the value of client0"
std::string describe(const Reply& reply, const FutureScenario& scenario);

}  // namespace tpe::model::future
