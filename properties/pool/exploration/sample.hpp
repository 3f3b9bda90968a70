#pragma once

#include <cstdint>

#include "properties/pool/exploration/budget.hpp"
#include "properties/pool/exploration/report.hpp"
#include "tpe/sim/options.hpp"

namespace tpe::exploration {

struct Sampling {
    sim::Strategy strategy = sim::Strategy::mixed;
    std::size_t schedules = 10'000;
    std::uint64_t seed = 1;
};

// Runs the code under random and PCT schedules.
Report sample(const SharedSubject& subject, const Sampling& sampling, Budget budget = Budget());

}  // namespace tpe::exploration
