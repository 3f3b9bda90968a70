#pragma once

#include "properties/conformance/judge/examiner.hpp"

namespace tpe::conformance {

// Replaces what the case expects under `semantics` with what the port does. Only a case that
// forces a fault has a "repaired" outcome. Throws std::runtime_error if the port cannot run it.
void recordOutcome(Case& testCase, const std::string& semantics, Examiner& examiner);

}  // namespace tpe::conformance
