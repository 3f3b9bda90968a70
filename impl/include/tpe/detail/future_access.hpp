#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "tpe/detail/future_result.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

template <class V>
class Future;

namespace detail {

struct FutureAccess {
    // Throws IllegalStateException for an empty handle.
    template <class V>
    static const Ref<FutureResult<V>>& shared(const Future<V>& future) {
        return future.shared();
    }
};

template <class V>
std::type_identity<V> valueTypeOf(const Future<V>& future);

// Also a FutureTask or a ScheduledFuture.
template <class T>
concept IsFuture = requires(const T& future) { detail::valueTypeOf(future); };

template <class T>
struct Unwrap : std::type_identity<T> {};
template <IsFuture T>
struct Unwrap<T> : decltype(detail::valueTypeOf(std::declval<T>())) {};

// The V of a Future<V>; any other type stays as it is.
template <class T>
using Unwrapped = typename Unwrap<T>::type;

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
