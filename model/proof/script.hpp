#pragma once

#include <map>

#include "model/proof/obligations.hpp"

// Obligations as SMT-LIB.
namespace tpe::model::proof {

// An assertion for each clause, under its words.
std::string assertionsOf(const std::vector<Clause>& clauses);

// A question that leaves the solver as it was. The answer is whether the term can be true.
std::string queryOf(Term term);

// That one of the breaches happens.
Term anyOf(const std::vector<Clause>& breaches);

// The first line of each file below.
inline constexpr std::string_view obligationHeading = "; An obligation of `tpe prove`.";

// For each action, a script with one question: can it break any of these lemmas, if all held?
std::map<std::string, std::string> obligationFiles(const std::vector<LemmaProof>& proofs);

}  // namespace tpe::model::proof
