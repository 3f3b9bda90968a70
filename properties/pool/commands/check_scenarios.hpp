#pragma once

#include "model/pool/check.hpp"
#include "properties/pool/commands/diagnosis.hpp"
#include "properties/pool/commands/each_file.hpp"

namespace tpe::commands {

struct ModelRequest : FileRequest {
    // Its properties are the pool's.
    model::CheckOptions options;
    // Those of the other kinds of scenario.
    std::vector<std::string_view> partProperties = parts::propertyNames();
};

// `tpe model`
ExitStatus checkScenarios(const ModelRequest& request);

// With the known fault behind it. If a report is asked for, the code takes the steps too, which
// gives each its source line.
trace::Counterexample explain(const refinement::Subject& subject, model::TracedCounterexample found,
                              const reports::CiOptions& ci, Diagnosis& diagnosis);

}  // namespace tpe::commands
