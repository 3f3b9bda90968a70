#pragma once

#include "model/checker/resources.hpp"
#include "model/scenario/scenario.hpp"
#include "properties/report/ci_options.hpp"
#include "properties/report/exit_status.hpp"

namespace tpe::proof {

struct ProveRequest {
    model::Semantics semantics = model::Semantics::repaired;
    // Reports every lemma, and not only those that state a safety property.
    bool lemmas = false;
    bool json = false;
    std::string smtFolder;
    int jobs = model::checker::defaultJobs();
    reports::CiOptions ci;
};

// `tpe prove`
reports::ExitStatus prove(const ProveRequest& request);

}  // namespace tpe::proof
