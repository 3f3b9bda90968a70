#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "model/pool/model.hpp"
#include "model/result/known_fault.hpp"

namespace tpe::model {

// By the name of its repair, such as "R1".
KnownFault knownFault(std::string_view id);

// The fault that makes this run violate the property. The run starts in the initial state; of a
// Counterexample it is the prefix. There is none for a run that does not show the violation, or
// where the run leaves the cause in doubt. Under `repaired` only R5 is left.
std::optional<KnownFault> knownFaultOf(const Model& model, Property property,
                                       std::span<const Step> run);

// What to do instead of relying on a claim that the pool does not keep. Other properties have none.
std::optional<std::string_view> remedyForClaim(Property property);

}  // namespace tpe::model
