#pragma once

// Futures that end when others do. They cancel none of those, even if they are cancelled.

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "tpe/detail/elements.hpp"
#include "tpe/detail/junction.hpp"
#include "tpe/future.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

template <class Range>
concept RangeOfFutures = IsFuture<ElementOf<Range>>;

template <class Range>
Sources sourcesIn(Range& futures) {
    Sources sources;
    for (const auto& future : futures) {
        sources.push_back(FutureAccess::shared(future));
    }
    return sources;
}

template <class V>
auto collectVector([[maybe_unused]] const Sources& sources) {
    if constexpr (!std::is_void_v<V>) {
        std::vector<V> results;
        results.reserve(sources.size());
        for (const Ended& source : sources) {
            results.push_back(resultOf<V>(source).read());
        }
        return results;
    }
}

template <class V>
auto tupleOfResult([[maybe_unused]] const Ended& source) {
    if constexpr (std::is_void_v<V>) {
        return std::tuple<>();
    } else {
        return std::tuple<V>(resultOf<V>(source).read());
    }
}

template <class... V>
auto collectTuple([[maybe_unused]] const Sources& sources) {
    if constexpr (!(std::is_void_v<V> && ...)) {
        return [&]<std::size_t... index>(std::index_sequence<index...>) {
            return std::tuple_cat(tupleOfResult<V>(sources[index])...);
        }(std::index_sequence_for<V...>());
    }
}

template <class V>
Future<V> allOf(const Sources& sources, V (*collect)(const Sources&)) {
    auto all = makeRef<AllOf<V>>(sources, collect);
    all->start();
    return Future<V>(std::move(all));
}

template <class V>
Future<V> anyOf(const Sources& sources) {
    if (sources.empty()) {
        throwEmptyArgument("futures");
    }
    auto any = makeRef<AnyOf<V>>(sources);
    any->start();
    return Future<V>(std::move(any));
}

}  // namespace detail

// Ends when all have. It gives their results in order, as a std::vector, or nothing for futures of
// void; or it fails as the first in the range that did not succeed.
template <detail::RangeOfFutures Range>
auto whenAll(Range&& futures) {
    using V = detail::Unwrapped<detail::ElementOf<Range>>;
    return detail::allOf(detail::sourcesIn(futures), &detail::collectVector<V>);
}

template <class V>
auto whenAll(std::initializer_list<Future<V>> futures) {
    return detail::allOf(detail::sourcesIn(futures), &detail::collectVector<V>);
}

// The same for futures of any types. It gives a std::tuple of the results that are not void.
template <class... V>
auto whenAll(const Future<V>&... futures) {
    return detail::allOf({detail::FutureAccess::shared(futures)...}, &detail::collectTuple<V...>);
}

// Ends as the first to end does. Throws std::invalid_argument for an empty range.
template <detail::RangeOfFutures Range>
auto whenAny(Range&& futures) {
    return detail::anyOf<detail::Unwrapped<detail::ElementOf<Range>>>(detail::sourcesIn(futures));
}

template <class V>
Future<V> whenAny(std::initializer_list<Future<V>> futures) {
    return detail::anyOf<V>(detail::sourcesIn(futures));
}

template <class V, std::convertible_to<Future<V>>... Others>
Future<V> whenAny(const Future<V>& first, const Others&... others) {
    return whenAny<V>({first, others...});
}

}  // namespace TPE_PLATFORM
}  // namespace tpe
