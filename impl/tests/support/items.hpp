#pragma once

// What the tests put in queues. Both types suit every queue: a smaller value comes first, by
// operator< and by its delay, and every delay has expired.

#include <atomic>
#include <chrono>
#include <compare>
#include <stdexcept>
#include <utility>

namespace tpe::testing {

inline std::chrono::seconds expiredDelayOf(int value) {
    return std::chrono::seconds(value) - std::chrono::years(10);
}

struct Item {
    Item(int number) : value(number) {}

    [[nodiscard]] std::chrono::seconds getDelay() const { return expiredDelayOf(value); }
    friend auto operator<=>(const Item&, const Item&) = default;

    int value;
};

struct MoveFailure : std::runtime_error {
    MoveFailure() : runtime_error("the move failed") {}
};

// Move-only, and its move throws on demand.
class Fragile {
public:
    static constexpr int movedFrom = -1;

    // Makes this thread's move number `nth` (from 1) throw MoveFailure; 0 for none.
    static void failMove(int nth) { untilFailure = nth; }
    [[nodiscard]] static int liveCount() { return live; }

    explicit Fragile(int value) : value_(value) { ++live; }
    // NOLINTNEXTLINE(performance-noexcept-move-constructor): throwing is its purpose
    Fragile(Fragile&& other) : value_(other.surrender()) { ++live; }
    Fragile& operator=(Fragile&&) = delete;
    ~Fragile() { --live; }

    [[nodiscard]] int value() const { return value_; }
    [[nodiscard]] std::chrono::seconds getDelay() const { return expiredDelayOf(value_); }
    friend auto operator<=>(const Fragile&, const Fragile&) = default;

private:
    int surrender() {
        if (untilFailure > 0 && --untilFailure == 0) {
            throw MoveFailure();
        }
        return std::exchange(value_, movedFrom);
    }

    static inline thread_local int untilFailure = 0;
    static inline std::atomic<int> live{0};

    int value_;
};

}  // namespace tpe::testing
