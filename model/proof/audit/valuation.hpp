#pragma once

#include <array>

#include "model/proof/logic/substitution.hpp"

namespace tpe::model::proof {

// What the parameters and the role `self` stand for.
struct Bindings {
    std::array<std::int64_t, parameterCount> parameters{};
    std::int64_t self = 0;

    std::int64_t& operator[](Parameter which) {
        return parameters.at(static_cast<std::size_t>(which));
    }
};

// A value for each variable, at each argument from `first` up to `end`.
class Valuation {
public:
    Valuation(int first, int end);

    int first() const { return first_; }
    int end() const { return first_ + width_; }

    // The value of that variable. Arguments that it does not take are ignored.
    int& at(Term variable, std::int64_t argument = 0, std::int64_t secondArgument = 0) {
        return cells_[positionOf(variable, argument, secondArgument)];
    }

    std::int64_t evaluate(Term term, const Bindings& bindings) const;
    bool satisfies(Term term, const Bindings& bindings) const {
        return evaluate(term, bindings) != 0;
    }

    Valuation after(const Updates& updates, Bindings bindings) const;

    // Whether the two agree on the variables that these updates name.
    bool agreesWith(const Valuation& other, const Updates& on) const;

private:
    std::size_t positionOf(Term variable, std::int64_t argument, std::int64_t secondArgument) const;

    int first_;
    int width_;
    std::vector<std::size_t> starts_;  // Of each variable's cells, and then their end.
    std::vector<int> cells_;
};

}  // namespace tpe::model::proof
