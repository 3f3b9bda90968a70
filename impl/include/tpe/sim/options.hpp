#pragma once

#include <cstdint>

#include "tpe/platform/namespace.hpp"

namespace tpe::sim {

enum class Strategy {
    // Random and PCT schedules take turns.
    mixed,
    // Each step goes to a thread picked at random.
    random,
    // Probabilistic concurrency testing: threads run by random priority, with a few demotions.
    pct,
};

// When a timed wait may run out. Virtual time then jumps to its deadline.
enum class Timeouts {
    // At any step, so that both sides of every time-out are explored.
    anyTime,
    // Only when no thread can run, the earliest first: as on a machine of infinite speed.
    whenIdle,
    // Not at all. A time-out can hide a lost wake-up.
    never,
};

struct Options {
    Strategy strategy = Strategy::mixed;
    std::uint64_t schedules = 1000;
    std::uint64_t seed = 1;
    Timeouts timeouts = Timeouts::anyTime;
    // A run that takes more steps is reported as one that does not end.
    std::uint64_t maxSteps = 1'000'000;
};

}  // namespace tpe::sim
