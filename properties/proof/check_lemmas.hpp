#pragma once

#include "model/proof/obligations.hpp"

namespace tpe::proof {

// An action that can make clauses false.
struct Break {
    std::string action;
    std::vector<std::string> clauses;
};

// What Z3 says of a lemma's own obligations.
struct LemmaCheck {
    std::vector<Break> breaks{};
    // Why some were not decided.
    std::string trouble{};
    double seconds = 0;

    bool passed() const { return breaks.empty() && trouble.empty(); }
};

std::vector<LemmaCheck> checkLemmas(const std::vector<model::proof::LemmaProof>& proofs, int jobs);

}  // namespace tpe::proof
