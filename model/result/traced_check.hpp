#pragma once

// What the check of a model has found, in terms that fit every model.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "impl/trace/trace.hpp"
#include "model/checker/graph.hpp"
#include "model/checker/limits.hpp"
#include "model/result/known_fault.hpp"
#include "model/scenario/scenario.hpp"

namespace tpe::model {

using checker::Turn;

struct TracedCounterexample {
    trace::Counterexample traced;
    // One for each of its steps.
    std::vector<Turn> turns{};
    std::optional<KnownFault> fault{};
    bool shortest = true;
};

struct TracedCheck {
    std::vector<TracedCounterexample> counterexamples;  // In the order of the properties.
    std::string limitReached;
    checker::Progress progress;

    [[nodiscard]] trace::Verdict verdict() const;
};

struct PropertyText {
    std::string_view name;       // "OneOutcome"
    std::string_view statement;  // To follow "It says: ".
};

std::vector<std::string_view> namesOf(std::span<const PropertyText> properties);

struct Heading {
    PropertyText property;
    Semantics semantics = Semantics::repaired;
    std::string scenario;
    bool shortest = true;
    // Whether the property says that something happens eventually.
    bool isOwed = false;
    std::size_t cycleLength = 0;
};

// All of it but its steps and its final state.
TracedCounterexample counterexampleUnder(const Heading& heading);

}  // namespace tpe::model
