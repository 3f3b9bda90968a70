#pragma once

#include <cstddef>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// Asks for cache lines that another core may hold, so that a later write need not wait for them.
void prefetchToWrite(const void* first, std::size_t bytes);

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
