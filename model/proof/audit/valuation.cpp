#include "model/proof/audit/valuation.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>

namespace tpe::model::proof {

Valuation::Valuation(int first, int end) : first_(first), width_(end - first), starts_{0} {
    for (const Variable& variable : variables()) {
        std::size_t cells = 1;
        for (std::size_t count = variable.term->operands.size(); count > 0; --count) {
            cells *= static_cast<std::size_t>(width_);
        }
        starts_.push_back(starts_.back() + cells);
    }
    cells_.resize(starts_.back());
}

std::size_t Valuation::positionOf(Term variable, std::int64_t argument,
                                  std::int64_t secondArgument) const {
    const std::array arguments{argument, secondArgument};
    std::int64_t offset = 0;
    for (std::size_t position = 0; position < variable->operands.size(); ++position) {
        if (arguments[position] < first() || arguments[position] >= end()) {
            throw std::logic_error("a variable is read at no thread and no task");
        }
        offset = offset * width_ + arguments[position] - first_;
    }
    return starts_[static_cast<std::size_t>(variable->value)] + static_cast<std::size_t>(offset);
}

std::int64_t Valuation::evaluate(Term term, const Bindings& bindings) const {
    const std::vector<Term>& operands = term->operands;
    const auto operand = [&](std::size_t position) {
        return position < operands.size() ? evaluate(operands[position], bindings) : 0;
    };
    const auto holds = [&](Term part) { return satisfies(part, bindings); };
    const auto number = static_cast<std::size_t>(term->value);
    switch (term->op) {
        case Operator::constant:
            return term->value;
        case Operator::parameter:
            return bindings.parameters[number];
        case Operator::role:
            return bindings.self;
        case Operator::variable:
            return cells_[positionOf(term, operand(0), operand(1))];
        case Operator::negation:
            return operand(0) == 0;
        case Operator::conjunction:
            return std::ranges::all_of(operands, holds);
        case Operator::disjunction:
            return std::ranges::any_of(operands, holds);
        case Operator::ifThenElse:
            return operand(0) != 0 ? operand(1) : operand(2);
        case Operator::equal:
            return operand(0) == operand(1);
        case Operator::less:
            return operand(0) < operand(1);
        case Operator::plus:
            return operand(0) + operand(1);
        case Operator::minus:
            return operand(0) - operand(1);
        case Operator::modulo:
            return (operand(0) % operand(1) + operand(1)) % operand(1);
        case Operator::oneOf:
            return actionSets()[number][static_cast<std::size_t>(operand(0))];
    }
    return 0;
}

Valuation Valuation::after(const Updates& updates, Bindings bindings) const {
    Valuation next = *this;
    for (const auto& [number, value] : updates) {
        const auto variable = static_cast<std::size_t>(number);
        const std::vector<Term>& formals = variables()[variable].term->operands;
        for (std::size_t cell = starts_[variable]; cell < starts_[variable + 1]; ++cell) {
            auto offset = static_cast<int>(cell - starts_[variable]);
            for (const Term formal : formals | std::views::reverse) {
                bindings[static_cast<Parameter>(formal->value)] = first_ + offset % width_;
                offset /= width_;
            }
            next.cells_[cell] = static_cast<int>(evaluate(value, bindings));
        }
    }
    return next;
}

bool Valuation::agreesWith(const Valuation& other, const Updates& on) const {
    return std::ranges::all_of(on, [&](const auto& update) {
        const auto variable = static_cast<std::size_t>(update.first);
        return std::equal(cells_.data() + starts_[variable], cells_.data() + starts_[variable + 1],
                          other.cells_.data() + starts_[variable]);
    });
}

}  // namespace tpe::model::proof
