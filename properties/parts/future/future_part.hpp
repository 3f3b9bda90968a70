#pragma once

#include "model/scenario/json_file.hpp"
#include "properties/parts/part.hpp"

namespace tpe::parts {

// Throws model::BadInput.
Part readFutures(const model::JsonValue& scenario, model::Semantics semantics);

}  // namespace tpe::parts
