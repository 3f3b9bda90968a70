#pragma once

#include <string_view>

#include "model/scenario/json_file.hpp"

namespace tpe::model {

// What a scenario is about. Its file has the kind's name as a key.
enum class Kind { pool, futures, scheduler };

std::string_view nameOf(Kind kind);

// A file that has none of the keys counts as a pool's, whose reader says what it lacks.
Kind kindOf(const JsonValue& scenario);

// Throws BadInput, which names the kind and `taker`, as in "tpe tla".
void requirePoolScenario(const JsonValue& scenario, std::string_view taker);

}  // namespace tpe::model
