#pragma once

// Two threads that share a core cannot spin for each other. To yield is cheaper for them than to
// park, and it keeps both runnable, so that the system moves one to an idle core if it has any.

#include <cstdint>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// Ask after a spin has failed. True if that keeps happening although the thread is back soon each
// time: its spins, then, keep its waker off the core. `lastRun` is how many items its last wait
// brought, which may make up for a yield that took long.
[[nodiscard]] bool isTakingTurns(std::uint64_t lastRun = 1);

// False, without a yield, after a yield has given the core away for long and in vain.
bool yieldTurn();
void noteTurnsInVain();

// True if `ready` came true during a few yields.
template <class Ready>
bool yieldUntil(const Ready& ready) {
    // The system may pass over a thread that has lately had more than its share.
    constexpr int mostYields = 4;
    for (int yields = 0; yields < mostYields && yieldTurn(); ++yields) {
        if (ready()) {
            return true;
        }
    }
    noteTurnsInVain();
    return false;
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
