#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

// Formulas over integers and program counters, without quantifiers. Terms live as long as the
// process, and only one thread may make them.
namespace tpe::model::proof {

enum class Sort { boolean, integer, action };

enum class Operator {
    constant,
    parameter,  // To be replaced before a solver sees it.
    role,       // A thread that differs from those in the other roles.
    variable,   // Applied to its operands, if it is a function.
    negation,
    conjunction,
    disjunction,
    ifThenElse,
    equal,
    less,
    plus,
    minus,
    modulo,
    oneOf,  // Whether a program counter is in a set.
};

struct Node;

// Terms that are built alike are one node, so `==` compares pointers.
using Term = const Node*;

struct Node {
    Operator op;
    Sort sort;
    // A constant's value, or the number of a parameter, role, variable or set.
    std::int64_t value = 0;
    std::vector<Term> operands{};

    bool operator==(const Node&) const = default;
};

// A variable's formal parameters are `index` and `element`. A clause's are the other three.
enum class Parameter { index, element, thread, otherThread, task };
inline constexpr std::size_t parameterCount = 5;

// The thread that acts, and any two others.
enum class Role { self, other, third };

struct Variable {
    std::string name;
    // Applied to its formal parameters.
    Term term;
};

using ActionSet = std::bitset<256>;

Term constant(Sort sort, std::int64_t value);
Term truth(bool value);
Term parameter(Parameter which);
Term role(Role which);

// Declaring a name again gives the same term.
Term declareVariable(const std::string& name, Sort sort, std::vector<Term> parameters = {});
const std::vector<Variable>& variables();
const std::vector<ActionSet>& actionSets();

// These simplify what they can tell from the operands' form.
Term negation(Term operand);
Term conjunction(const std::vector<Term>& operands);
Term disjunction(const std::vector<Term>& operands);
Term implication(Term premise, Term conclusion);
Term ifThenElse(Term condition, Term then, Term otherwise);
Term equal(Term left, Term right);
Term less(Term left, Term right);
Term plus(Term left, Term right);
Term minus(Term left, Term right);
Term modulo(Term left, std::int64_t divisor);
Term oneOf(Term pc, const ActionSet& actions);

// The same operator over other operands.
Term withOperands(Term term, const std::vector<Term>& operands);

}  // namespace tpe::model::proof
