#pragma once

// Nothing cancels a fiber, and a simulation does not call exit().

namespace tpe {
inline namespace on_sim {
namespace detail::platform {

inline void testCancel() {}

struct [[maybe_unused]] CancelDeferred {};

struct StackMark {
    [[nodiscard]] static bool isExitingBelow() { return false; }
};

}  // namespace detail::platform
}  // namespace on_sim
}  // namespace tpe
