#pragma once

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// Whether this thread is inside a call of exit().
[[nodiscard]] bool isExiting();

// Lets it answer in the static destructors of a shared library too.
void watchForExit();

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
