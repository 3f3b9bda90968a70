#pragma once

#include <string_view>
#include <vector>

#include "model/scenario/kind.hpp"
#include "properties/parts/part.hpp"

// The kinds of scenario besides the pool's.
namespace tpe::parts {

// Null for a pool's scenario. Throws model::BadInput.
std::optional<Part> partFrom(const model::JsonValue& scenario, model::Semantics semantics);

// Of all of them.
std::vector<std::string_view> propertyNames();

}  // namespace tpe::parts
