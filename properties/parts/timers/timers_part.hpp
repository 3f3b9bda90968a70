#pragma once

#include "model/scenario/json_file.hpp"
#include "properties/parts/part.hpp"

namespace tpe::parts::timers {

// A scenario of the scheduled pool. Throws BadInput.
Part readTimers(const model::JsonValue& scenario, model::Semantics semantics);

}  // namespace tpe::parts::timers
