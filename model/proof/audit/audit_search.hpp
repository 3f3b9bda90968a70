#pragma once

#include <set>
#include <string>

#include "model/pool/model.hpp"
#include "model/proof/invariant.hpp"
#include "model/proof/rows.hpp"

namespace tpe::model::proof {

struct AuditResult {
    std::size_t states = 0;
    std::size_t edges = 0;
    std::set<std::string> falseClauses{};
    // The actions of which a step matches no row, and "Start".
    std::set<std::string> unmatched{};
    std::set<const Row*> rowsTaken{};
    std::string limitReached{};
};

// Adds each state that `tpe model` judges in the scenario, and each step from it. Of more stored
// states than `most`, it takes about that many, evenly spread.
void auditSearch(const Model& model, const Invariant& invariant, const Transitions& transitions,
                 std::size_t most, AuditResult& result);

}  // namespace tpe::model::proof
