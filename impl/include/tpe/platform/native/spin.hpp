#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// Lets other threads run, the more firmly the higher `round` is.
void giveWay(int round);

// One busy wait. A thread whose spins have been failing skips most of them, so that a nearly idle
// pool, or one with more threads than cores, does not pay for spinning.
class Spin {
public:
    enum class Kind {
        // As long as it takes to park and be woken.
        usual,
        // The same, but it seldom looks, which leaves a producer in full flow its cache lines.
        unobtrusive,
        // A few microseconds, for a call that must not block.
        brief,
        // The same, but it seldom looks.
        briefAndUnobtrusive,
        // As long as it takes a thread to start and end.
        threadsEnd,
    };

    explicit Spin(Kind kind);

    [[nodiscard]] static constexpr bool looksSeldom(Kind kind) {
        return kind == Kind::unobtrusive || kind == Kind::briefAndUnobtrusive;
    }

    // Waits a moment. False when the spin has used up its time.
    [[nodiscard]] bool pause();
    void succeeded();

private:
    const Kind kind_;
    const bool isSkipped_;
    int round_ = 0;
    std::chrono::nanoseconds end_{};
    std::chrono::nanoseconds timeLeft_ = std::chrono::nanoseconds::max();
};

// True if `ready` came true during a busy wait. It may give up at once.
template <class Ready>
bool spinUntil(const Ready& ready, Spin::Kind kind = Spin::Kind::usual) {
    if (!Spin::looksSeldom(kind) && ready()) {
        return true;
    }
    for (Spin spin(kind); spin.pause();) {
        if (ready()) {
            spin.succeeded();
            return true;
        }
    }
    return false;
}

// A value that only tells a wait how to go about it. Relaxed, since only speed may depend on it.
template <class T>
class Hint {
public:
    void set(T value) { value_.store(value, std::memory_order_relaxed); }
    [[nodiscard]] T get() const { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<T> value_{};
};

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
