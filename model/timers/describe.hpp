#pragma once

#include <string>

#include "impl/trace/trace.hpp"
#include "model/timers/model.hpp"

// States and steps in words.
namespace tpe::model::timers {

std::string_view nameOf(FutureState state);

// "[A at 1, B at 2]"
std::string queueText(const Model& model, const State& state);

trace::State stateOf(const Model& model, const State& state);
trace::Step traceOf(const Model& model, const State& from, const Step& step);

}  // namespace tpe::model::timers
