#include "model/proof/logic/term.hpp"

#include <algorithm>
#include <unordered_set>

namespace tpe::model::proof {
namespace {

struct NodeHash {
    std::size_t operator()(const Node& node) const {
        constexpr std::size_t prime = 1'000'003;
        std::size_t hash = static_cast<std::size_t>(node.value) * prime;
        hash += static_cast<std::size_t>(node.op);
        for (const Term operand : node.operands) {
            hash = hash * prime + std::hash<Term>()(operand);
        }
        return hash;
    }
};

struct Store {
    std::unordered_set<Node, NodeHash> nodes;
    std::vector<Variable> variables;
    std::vector<ActionSet> actionSets;
};

Store& store() {
    static Store theStore;
    return theStore;
}

Term intern(Node node) {
    return &*store().nodes.insert(std::move(node)).first;
}

bool isConstant(Term term) {
    return term->op == Operator::constant;
}

// A conjunction or a disjunction. One operand that is `decisive` settles it.
Term junction(Operator op, bool decisive, const std::vector<Term>& operands) {
    std::vector<Term> kept;
    const auto keep = [&kept](Term operand) {
        if (std::ranges::find(kept, operand) == kept.end()) {
            kept.push_back(operand);
        }
    };
    for (const Term operand : operands) {
        if (operand == truth(decisive)) {
            return operand;
        }
        if (operand->op == op) {
            std::ranges::for_each(operand->operands, keep);
        } else if (!isConstant(operand)) {
            keep(operand);
        }
    }
    if (kept.empty()) {
        return truth(!decisive);
    }
    return kept.size() == 1 ? kept.front() : intern({op, Sort::boolean, 0, std::move(kept)});
}

}  // namespace

Term constant(Sort sort, std::int64_t value) {
    return intern({Operator::constant, sort, value});
}

Term truth(bool value) {
    static const Term yes = constant(Sort::boolean, 1);
    static const Term no = constant(Sort::boolean, 0);
    return value ? yes : no;
}

Term parameter(Parameter which) {
    return intern({Operator::parameter, Sort::integer, static_cast<std::int64_t>(which)});
}

Term role(Role which) {
    return intern({Operator::role, Sort::integer, static_cast<std::int64_t>(which)});
}

Term declareVariable(const std::string& name, Sort sort, std::vector<Term> parameters) {
    std::vector<Variable>& all = store().variables;
    if (const auto known = std::ranges::find(all, name, &Variable::name); known != all.end()) {
        return known->term;
    }
    const Term term = intern({Operator::variable, sort, std::ssize(all), std::move(parameters)});
    all.push_back({name, term});
    return term;
}

const std::vector<Variable>& variables() {
    return store().variables;
}

const std::vector<ActionSet>& actionSets() {
    return store().actionSets;
}

Term negation(Term operand) {
    if (isConstant(operand)) {
        return truth(operand->value == 0);
    }
    if (operand->op == Operator::negation) {
        return operand->operands.front();
    }
    return intern({Operator::negation, Sort::boolean, 0, {operand}});
}

Term conjunction(const std::vector<Term>& operands) {
    return junction(Operator::conjunction, false, operands);
}

Term disjunction(const std::vector<Term>& operands) {
    return junction(Operator::disjunction, true, operands);
}

Term implication(Term premise, Term conclusion) {
    return disjunction({negation(premise), conclusion});
}

Term ifThenElse(Term condition, Term then, Term otherwise) {
    if (isConstant(condition)) {
        return condition->value != 0 ? then : otherwise;
    }
    if (then == otherwise) {
        return then;
    }
    return intern({Operator::ifThenElse, then->sort, 0, {condition, then, otherwise}});
}

Term equal(Term left, Term right) {
    if (left == right) {
        return truth(true);
    }
    if (left->op == right->op && (isConstant(left) || left->op == Operator::role)) {
        return truth(false);
    }
    if (isConstant(left)) {
        std::swap(left, right);
    }
    if (isConstant(right) && right->sort == Sort::boolean) {
        return right->value != 0 ? left : negation(left);
    }
    return intern({Operator::equal, Sort::boolean, 0, {left, right}});
}

Term less(Term left, Term right) {
    if (left == right || (isConstant(left) && isConstant(right))) {
        return truth(left->value < right->value);
    }
    return intern({Operator::less, Sort::boolean, 0, {left, right}});
}

Term plus(Term left, Term right) {
    if (isConstant(left) && isConstant(right)) {
        return constant(Sort::integer, left->value + right->value);
    }
    if (isConstant(right) && right->value == 0) {
        return left;
    }
    return intern({Operator::plus, Sort::integer, 0, {left, right}});
}

Term minus(Term left, Term right) {
    if (left == right) {
        return constant(Sort::integer, 0);
    }
    if (isConstant(right)) {
        return plus(left, constant(Sort::integer, -right->value));
    }
    return intern({Operator::minus, Sort::integer, 0, {left, right}});
}

Term modulo(Term left, std::int64_t divisor) {
    return intern({Operator::modulo, Sort::integer, 0, {left, constant(Sort::integer, divisor)}});
}

Term oneOf(Term pc, const ActionSet& actions) {
    if (isConstant(pc)) {
        return truth(actions[static_cast<std::size_t>(pc->value)]);
    }
    std::vector<ActionSet>& sets = store().actionSets;
    const auto number = std::ranges::find(sets, actions) - sets.begin();
    if (number == std::ssize(sets)) {
        sets.push_back(actions);
    }
    return intern({Operator::oneOf, Sort::boolean, number, {pc}});
}

Term withOperands(Term term, const std::vector<Term>& operands) {
    switch (term->op) {
        case Operator::negation:
            return negation(operands[0]);
        case Operator::conjunction:
            return conjunction(operands);
        case Operator::disjunction:
            return disjunction(operands);
        case Operator::ifThenElse:
            return ifThenElse(operands[0], operands[1], operands[2]);
        case Operator::equal:
            return equal(operands[0], operands[1]);
        case Operator::less:
            return less(operands[0], operands[1]);
        case Operator::plus:
            return plus(operands[0], operands[1]);
        case Operator::minus:
            return minus(operands[0], operands[1]);
        case Operator::oneOf:
            return oneOf(operands[0], actionSets()[static_cast<std::size_t>(term->value)]);
        default:
            return intern({term->op, term->sort, term->value, operands});
    }
}

}  // namespace tpe::model::proof
