#pragma once

#include <string>

#include "properties/exploration/report.hpp"

namespace tpe::exploration {

std::string toJson(const Failure& failure);

// Leaves either the whole file or none. Throws std::runtime_error.
void save(const Failure& failure, const std::string& path);

// Throws model::BadInput.
Failure readFailure(const std::string& path);

}  // namespace tpe::exploration
