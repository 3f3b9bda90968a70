#pragma once

// Linux has these two calls, and the portable platform imitates them.

#include <atomic>
#include <chrono>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// Sleeps while `word` is `expected`, until `deadline` on the steady clock. May return early.
void futexWait(std::atomic<int>& word, int expected,
               std::chrono::nanoseconds deadline = std::chrono::nanoseconds::max());

// Only the address counts, so the word may already be gone.
void futexWakeOne(std::atomic<int>* word);

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
