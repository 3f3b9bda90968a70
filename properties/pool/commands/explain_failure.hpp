#pragma once

#include <string>

#include "properties/pool/commands/diagnosis.hpp"
#include "properties/pool/exploration/report.hpp"

namespace tpe::commands {

// A failure of the code for its reader: the steps of `replayed`, the known fault behind it,
// and its file, under a name that starts with `stem`.
trace::Counterexample explain(const exploration::Failure& failure,
                              const refinement::Result& replayed, const std::string& stem,
                              Diagnosis& diagnosis);

// A short search of the setup's model, for what runs that the model did not follow cannot tell.
model::CheckResult checkBriefly(const refinement::Setup& setup);

std::string replayCommand(const std::string& file, const refinement::Subject& subject);

}  // namespace tpe::commands
