#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "impl/engine/schedule.hpp"
#include "impl/trace/trace.hpp"
#include "model/pool/known_faults.hpp"
#include "model/pool/situations.hpp"

namespace tpe::refinement {

using engine::Move;
using engine::Schedule;

// Reported beside the names of the properties.
inline constexpr std::string_view refinesModel = "RefinesModel";

struct Violation {
    std::string name;
    std::string explanation;
    // How many steps the trace had when it showed.
    std::size_t steps = 0;
    // Empty where the model does not follow.
    trace::State state{};
    bool isAtRest = false;
    // The fault of Java's behind it. Our own pool's runs leave that to their replay.
    std::optional<model::KnownFault> javaFault{};

    [[nodiscard]] std::string_view faultId() const { return javaFault ? javaFault->id : ""; }
};

struct Result {
    // The first of each name, in order of appearance.
    std::vector<Violation> violations;
    // Set if a limit ended the run, or kept the model from following it.
    std::string limitReached;
    Schedule schedule;
    // As far as the model followed the run, and whether the pool terminated.
    model::Situations reached;
    // Only of a run that records its trace. The model's steps end where it ceased to follow.
    std::vector<trace::Step> trace;
    std::vector<model::Step> modelSteps;

    // Whether it has that violation, for the same cause.
    [[nodiscard]] bool repeats(const Violation& other) const {
        return std::ranges::any_of(violations, [&](const Violation& each) {
            return each.name == other.name && each.faultId() == other.faultId();
        });
    }

    [[nodiscard]] bool violates(std::string_view name) const {
        return std::ranges::find(violations, name, &Violation::name) != violations.end();
    }
};

}  // namespace tpe::refinement
