#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "tpe/platform/native/memory.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

template <class T, class... Arguments>
std::shared_ptr<T> makeShared(Arguments&&... arguments) {
    return std::make_shared<T>(std::forward<Arguments>(arguments)...);
}

template <class T>
using Tally = std::atomic<T>;

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
