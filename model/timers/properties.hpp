#pragma once

#include <optional>
#include <span>

#include "model/part/model.hpp"
#include "model/timers/model.hpp"

namespace tpe::model::timers {

// Property number n has bit n of a mask.
std::span<const part::PropertyText> propertyTexts();

part::PropertyMask violatedIn(const Model& model, const State& state);
// A run violates these if it comes to rest in this state. By then the clock has stopped.
part::PropertyMask owedIn(const Model& model, const State& state);

// The fault of Java's, if any, that explains a violation in this state.
std::optional<KnownFault> knownFaultOf(const Model& model, int property, const State& state);

}  // namespace tpe::model::timers
