#include "model/proof/symbolic/path.hpp"

#include <algorithm>
#include <stdexcept>

#include "model/proof/logic/substitution.hpp"

namespace tpe::model::proof {
namespace {

struct Path {
    std::vector<bool> branches;  // Those that are given beforehand, and then the new ones.
    std::size_t branchesTaken = 0;
    std::vector<Term> conditions{};
    std::vector<Term> branchConditions{};
};

Path* pathInProgress = nullptr;

Path& currentPath() {
    if (pathInProgress == nullptr) {
        throw std::logic_error("a branch on a term, outside an action");
    }
    return *pathInProgress;
}

// An integer that is compared with a constant, or nulls.
struct Comparison {
    Term subject = nullptr;
    Term bound = nullptr;
};

Comparison comparisonIn(Term condition) {
    if (condition->op == Operator::negation) {
        return comparisonIn(condition->operands.front());
    }
    if (condition->op == Operator::equal || condition->op == Operator::less) {
        const Term left = condition->operands[0];
        const Term right = condition->operands[1];
        if (left->sort == Sort::integer && left->op == Operator::constant) {
            return {right, left};
        }
        if (left->sort == Sort::integer && right->op == Operator::constant) {
            return {left, right};
        }
    }
    return {};
}

// False only if the condition surely contradicts the path. Comparisons of one integer with
// constants can all be met only if a value at or beside one of the constants meets them.
bool mayHold(Term condition) {
    const std::vector<Term>& known = currentPath().conditions;
    if (condition == truth(false) || std::ranges::count(known, negation(condition)) != 0) {
        return false;
    }
    const Term subject = comparisonIn(condition).subject;
    if (subject == nullptr) {
        return true;
    }
    std::vector<Term> comparisons{condition};
    std::ranges::copy_if(known, std::back_inserter(comparisons),
                         [subject](Term other) { return comparisonIn(other).subject == subject; });
    const Term all = conjunction(comparisons);
    for (const Term comparison : comparisons) {
        for (const int offset : {-1, 0, 1}) {
            const Term value =
                constant(Sort::integer, comparisonIn(comparison).bound->value + offset);
            if (replace(all, subject, value) == truth(true)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

void forEachPath(const std::function<void()>& run) {
    std::vector<bool> branches;
    do {
        if (!branches.empty()) {
            branches.back() = false;
        }
        Path path{branches};
        pathInProgress = &path;
        run();
        pathInProgress = nullptr;
        branches = path.branches;
        while (!branches.empty() && !branches.back()) {
            branches.pop_back();
        }
    } while (!branches.empty());
}

bool decide(Term condition) {
    if (condition->op == Operator::constant) {
        return condition == truth(true);
    }
    if (const bool mayBeTrue = mayHold(condition); !mayBeTrue || !mayHold(negation(condition))) {
        return mayBeTrue;
    }
    Path& path = currentPath();
    if (path.branchesTaken == path.branches.size()) {
        path.branches.push_back(true);
    }
    const bool holds = path.branches[path.branchesTaken++];
    path.conditions.push_back(holds ? condition : negation(condition));
    path.branchConditions.push_back(path.conditions.back());
    return holds;
}

bool assume(Term condition) {
    const bool possible = mayHold(condition);
    currentPath().conditions.push_back(possible ? condition : truth(false));
    return possible;
}

Term branchCondition() {
    return conjunction(currentPath().branchConditions);
}

Term pathCondition() {
    return conjunction(currentPath().conditions);
}

}  // namespace tpe::model::proof
