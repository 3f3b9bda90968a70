#pragma once

#include <bit>
#include <concepts>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "model/pool/action.hpp"
#include "model/proof/symbolic/path.hpp"

// A term that passes for a bool, an int or an enum.
namespace tpe::model::detail {
inline namespace symbolic {

using proof::Term;

// The compilers print a value that has no name as a cast.
template <auto value>
constexpr bool isEnumerator() {
    return std::string_view(__PRETTY_FUNCTION__).find("= (") == std::string_view::npos;
}

// Of an enum whose values are 0, 1, 2, ...
template <typename Enum, int count = 0>
constexpr int enumeratorCount() {
    if constexpr (isEnumerator<static_cast<Enum>(count)>()) {
        return enumeratorCount<Enum, count + 1>();
    } else {
        return count;
    }
}

template <typename Plain>
struct Value {
    static constexpr proof::Sort sort = std::same_as<Plain, bool>     ? proof::Sort::boolean
                                        : std::same_as<Plain, Action> ? proof::Sort::action
                                                                      : proof::Sort::integer;

    Value(Plain value = {}) : term(proof::constant(sort, static_cast<std::int64_t>(value))) {}
    explicit Value(Term formula) : term(formula) {}

    // An `if` or a `switch` on a value branches the path.
    operator Plain() const
        requires(!std::same_as<Plain, int>)
    {
        if constexpr (std::same_as<Plain, bool>) {
            return proof::decide(term);
        } else {
            constexpr int last = enumeratorCount<Plain>() - 1;
            for (int value = 0; value < last; ++value) {
                if (proof::decide(proof::equal(term, proof::constant(sort, value)))) {
                    return static_cast<Plain>(value);
                }
            }
            proof::assume(proof::equal(term, proof::constant(sort, last)));
            return static_cast<Plain>(last);
        }
    }

    Term term;
};

using Bool = Value<bool>;
using Int = Value<int>;
using Count = Int;
using SmallIndex = Int;

template <typename Type>
inline constexpr bool isSymbolic = false;
template <typename Plain>
inline constexpr bool isSymbolic<Value<Plain>> = true;

template <typename Type>
Term termOf(const Type& value) {
    if constexpr (isSymbolic<Type>) {
        return value.term;
    } else {
        return Value<Type>(value).term;
    }
}

template <typename Left, typename Right>
concept EitherSymbolic = isSymbolic<Left> || isSymbolic<Right>;

template <typename Left, EitherSymbolic<Left> Right>
Bool operator==(const Left& left, const Right& right) {
    return Bool(proof::equal(termOf(left), termOf(right)));
}

template <typename Left, EitherSymbolic<Left> Right>
Bool operator!=(const Left& left, const Right& right) {
    return Bool(proof::negation((left == right).term));
}

template <typename Left, EitherSymbolic<Left> Right>
Bool operator<(const Left& left, const Right& right) {
    return Bool(proof::less(termOf(left), termOf(right)));
}

template <typename Left, EitherSymbolic<Left> Right>
Bool operator>(const Left& left, const Right& right) {
    return right < left;
}

template <typename Left, EitherSymbolic<Left> Right>
Bool operator>=(const Left& left, const Right& right) {
    return Bool(proof::negation((left < right).term));
}

template <typename Left, EitherSymbolic<Left> Right>
Bool operator<=(const Left& left, const Right& right) {
    return right >= left;
}

inline Int operator+(Int left, Int right) {
    return Int(proof::plus(left.term, right.term));
}

inline Int operator-(Int left, Int right) {
    return Int(proof::minus(left.term, right.term));
}

inline Int& operator++(Int& number) {
    return number = number + 1;
}

inline Int& operator--(Int& number) {
    return number = number - 1;
}

inline Int operator&(Int number, int lowBits) {
    if (!std::has_single_bit(static_cast<unsigned>(lowBits) + 1)) {
        throw std::logic_error("a mask that is not of the low bits");
    }
    return Int(proof::modulo(number.term, std::int64_t{lowBits} + 1));
}

// As `?:`, without a branch.
template <typename Plain>
Value<Plain> select(Bool condition, Value<Plain> then,
                    std::type_identity_t<Value<Plain>> otherwise) {
    return Value<Plain>(proof::ifThenElse(condition.term, then.term, otherwise.term));
}

inline Int oneIf(Bool condition) {
    return select<int>(condition, 1, 0);
}

}  // namespace symbolic
}  // namespace tpe::model::detail
