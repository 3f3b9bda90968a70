#pragma once

#include <map>
#include <unordered_map>

#include "model/proof/logic/term.hpp"

namespace tpe::model::proof {

// The new value of each variable that changes, by the variable's number. A value is written in
// the old state, and in the variable's formal parameters.
using Updates = std::map<std::int64_t, Term>;

// Rewrites terms, and remembers the results.
class Substitution {
public:
    // Replaces these terms, all at once.
    explicit Substitution(std::unordered_map<Term, Term> replacements)
        : known_(std::move(replacements)) {}

    // Turns a term about the state after the updates into one about the state before them.
    explicit Substitution(Updates updates) : updates_(std::move(updates)) {}

    Term operator()(Term term);

private:
    std::unordered_map<Term, Term> known_;
    Updates updates_;
};

Term replace(Term term, Term part, Term replacement);

bool mentions(Term term, Term part);

}  // namespace tpe::model::proof
