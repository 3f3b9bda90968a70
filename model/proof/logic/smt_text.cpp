#include "model/proof/logic/smt_text.hpp"

#include <array>

#include "model/pool/action.hpp"

namespace tpe::model::proof {
namespace {

constexpr std::array sortNames{"Bool", "Int", "Action"};
constexpr std::array roleNames{"self", "other", "third"};
constexpr std::array<const char*, parameterCount> parameterNames{"?index", "?element", "?thread",
                                                                 "?otherThread", "?task"};

std::string sortNameOf(Term term) {
    return sortNames.at(static_cast<std::size_t>(term->sort));
}

std::string constantText(Term term) {
    if (term->sort == Sort::boolean) {
        return term->value != 0 ? "true" : "false";
    }
    if (term->sort == Sort::action) {
        return std::string(nameOf(static_cast<Action>(term->value)));
    }
    return term->value < 0 ? "(- " + std::to_string(-term->value) + ')'
                           : std::to_string(term->value);
}

std::string headOf(Term term) {
    const auto number = static_cast<std::size_t>(term->value);
    switch (term->op) {
        case Operator::constant:
            return constantText(term);
        case Operator::parameter:
            return parameterNames.at(number);
        case Operator::role:
            return roleNames.at(number);
        case Operator::variable:
            return variables().at(number).name;
        case Operator::negation:
            return "not";
        case Operator::conjunction:
            return "and";
        case Operator::disjunction:
            return "or";
        case Operator::ifThenElse:
            return "ite";
        case Operator::equal:
            return "=";
        case Operator::less:
            return "<";
        case Operator::plus:
            return "+";
        case Operator::minus:
            return "-";
        case Operator::modulo:
            return "mod";
        case Operator::oneOf:
            return "among" + std::to_string(number);
    }
    return {};
}

void appendTerm(std::string& text, Term term) {
    if (term->operands.empty()) {
        text += headOf(term);
        return;
    }
    text += '(';
    text += headOf(term);
    for (const Term operand : term->operands) {
        text += ' ';
        appendTerm(text, operand);
    }
    text += ')';
}

std::string declarationOf(const Variable& variable) {
    std::string parameters;
    for (const Term operand : variable.term->operands) {
        parameters += (parameters.empty() ? "" : " ") + sortNameOf(operand);
    }
    return "(declare-fun " + variable.name + " (" + parameters + ") " + sortNameOf(variable.term) +
           ")\n";
}

std::string definitionOf(std::size_t number, const ActionSet& actions) {
    std::string text =
        "(define-fun among" + std::to_string(number) + " ((at Action)) Bool (or false";
    for (int action = 0; action < actionCount; ++action) {
        if (actions[static_cast<std::size_t>(action)]) {
            text += " (= at " + constantText(constant(Sort::action, action)) + ')';
        }
    }
    return text + "))\n";
}

}  // namespace

std::string smtDeclarations() {
    std::string text = "(set-logic ALL)\n(declare-datatype Action (";
    for (int action = 0; action < actionCount; ++action) {
        text += '(' + constantText(constant(Sort::action, action)) + ')';
    }
    text += "))\n";
    for (const std::string name : roleNames) {
        text += "(declare-fun " + name + " () Int)\n";
    }
    text += "(assert (distinct self other third))\n";
    for (const Variable& variable : variables()) {
        text += declarationOf(variable);
    }
    for (std::size_t number = 0; number < actionSets().size(); ++number) {
        text += definitionOf(number, actionSets()[number]);
    }
    return text;
}

std::string smtTextOf(Term term) {
    std::string text;
    appendTerm(text, term);
    return text;
}

}  // namespace tpe::model::proof
