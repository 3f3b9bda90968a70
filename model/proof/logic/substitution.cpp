#include "model/proof/logic/substitution.hpp"

#include <algorithm>

namespace tpe::model::proof {
namespace {

Term applyUpdate(std::int64_t variable, Term update, const std::vector<Term>& arguments) {
    const Term declared = variables()[static_cast<std::size_t>(variable)].term;
    std::unordered_map<Term, Term> bindings;
    for (std::size_t position = 0; position < arguments.size(); ++position) {
        bindings.emplace(declared->operands[position], arguments[position]);
    }
    return Substitution(std::move(bindings))(update);
}

}  // namespace

Term Substitution::operator()(Term term) {
    if (const auto known = known_.find(term); known != known_.end()) {
        return known->second;
    }
    std::vector<Term> operands = term->operands;
    for (Term& operand : operands) {
        operand = (*this)(operand);
    }
    Term result = term;
    if (term->op == Operator::variable && updates_.contains(term->value)) {
        result = applyUpdate(term->value, updates_.at(term->value), operands);
    } else if (operands != term->operands) {
        result = withOperands(term, operands);
    }
    known_.emplace(term, result);
    return result;
}

Term replace(Term term, Term part, Term replacement) {
    return Substitution(std::unordered_map<Term, Term>{{part, replacement}})(term);
}

bool mentions(Term term, Term part) {
    return term == part || std::ranges::any_of(term->operands, [part](Term operand) {
               return mentions(operand, part);
           });
}

}  // namespace tpe::model::proof
