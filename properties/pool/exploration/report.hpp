#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/pool/check.hpp"
#include "properties/pool/refinement/result.hpp"
#include "properties/pool/refinement/subject.hpp"

namespace tpe::exploration {

using refinement::Setup;
using refinement::SharedSubject;
using refinement::Subject;

// All that it takes to repeat a failing run.
struct Failure {
    SharedSubject subject;
    std::string violation;
    refinement::Schedule schedule;
    // See Violation::faultId().
    std::string_view javaFault{};
};

// Reported when the model has a step that the code cannot take.
inline constexpr std::string_view takesEveryEdge = "TakesEveryEdge";

class Budget;

// What running the code many times has shown.
struct Report {
    // The first of each kind.
    std::vector<Failure> failures;
    // Goes with a failure of takesEveryEdge, which no replay can show.
    std::string edgeNotTaken;
    std::string limitReached;

    std::size_t schedules = 0;
    std::size_t steps = 0;
    // Distinct states of the model that the code went through.
    std::size_t states = 0;
    std::size_t edges = 0;
    std::size_t edgesCovered = 0;
    model::Situations reached;

    // Counts the run, and keeps its violations if they are new, with their schedules shrunk for as
    // long as the budget allows.
    void add(const SharedSubject& subject, const refinement::Result& result, const Budget& budget);
    // Call it last. A report of no run is inconclusive, and `cause` says why there was none.
    void explainIfEmpty(std::string_view cause);

    [[nodiscard]] bool violates(std::string_view name) const;
    // The properties in their usual order, then the other checks.
    [[nodiscard]] std::vector<std::string> violated() const;
    [[nodiscard]] model::Verdict verdict() const;
};

}  // namespace tpe::exploration
