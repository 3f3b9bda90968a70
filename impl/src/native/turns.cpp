#include "tpe/platform/native/turns.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "tpe/platform/native/thread.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

using namespace std::chrono_literals;

constexpr auto quickTurn = 30us;
constexpr int enoughQuickTurns = 4;
// On a busy machine a yield gives away milliseconds, where a parked thread that is woken runs at
// once. So a long one forbids others for so many times as long.
constexpr auto longYield = 200us;
constexpr int restraint = 50;

struct TurnHistory {
    int quickTurns = 0;
    std::chrono::nanoseconds lastTurn{};
    // Zero unless the last yield was long, and is yet to be judged.
    std::chrono::nanoseconds timeAway{};
    std::chrono::nanoseconds noYieldUntil{};
};

constinit thread_local TurnHistory turns;

}  // namespace

bool isTakingTurns(std::uint64_t lastRun) {
    const std::chrono::nanoseconds time = now();
    const bool isQuick = time - std::exchange(turns.lastTurn, time) < quickTurn;
    const std::chrono::nanoseconds away = std::exchange(turns.timeAway, 0ns);
    if (away > 0ns && std::cmp_greater(lastRun, away / 1us)) {
        // It went to a producer, for whom an interruption costs more than the wait did.
        turns.noYieldUntil = time;
    } else {
        turns.quickTurns =
            std::clamp(turns.quickTurns + (isQuick ? 1 : -1), 0, 2 * enoughQuickTurns);
    }
    return turns.quickTurns >= enoughQuickTurns && time >= turns.noYieldUntil;
}

bool yieldTurn() {
    const std::chrono::nanoseconds start = now();
    if (start < turns.noYieldUntil) {
        return false;
    }
    std::this_thread::yield();
    if (const std::chrono::nanoseconds away = now() - start; away >= longYield) {
        turns.timeAway = away;
        turns.noYieldUntil = start + restraint * std::min<std::chrono::nanoseconds>(away, 20ms);
    }
    return true;
}

void noteTurnsInVain() {
    turns.quickTurns = 0;
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
