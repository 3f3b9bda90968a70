#include "properties/pool/exploration/report.hpp"

#include <algorithm>

#include "properties/pool/exploration/budget.hpp"
#include "properties/pool/refinement/port.hpp"
#include "properties/pool/refinement/replay.hpp"

namespace tpe::exploration {

void Report::add(const SharedSubject& subject, const refinement::Result& result,
                 const Budget& budget) {
    ++schedules;
    steps += result.schedule.size();
    reached |= result.reached;
    if (limitReached.empty()) {
        limitReached = result.limitReached;
    }
    const auto mustStop = [&] { return budget.isSpent(); };
    for (const refinement::Violation& violation : result.violations) {
        const bool isKnown = std::ranges::any_of(failures, [&](const Failure& failure) {
            return failure.violation == violation.name && failure.javaFault == violation.faultId();
        });
        if (isKnown) {
            continue;
        }
        const refinement::Schedule shrunk =
            shrinkSchedule(*subject, result.schedule, violation, mustStop);
        if (subject->port() != nullptr && !replay(*subject, shrunk).repeats(violation)) {
            throw refinement::PortFailure(std::string(refinement::portIsNotDeterministic));
        }
        failures.push_back({subject, violation.name, shrunk, violation.faultId()});
    }
}

void Report::explainIfEmpty(std::string_view cause) {
    if (schedules == 0 && failures.empty() && limitReached.empty()) {
        limitReached = "nothing to check: " + std::string(cause);
    }
}

bool Report::violates(std::string_view name) const {
    return std::ranges::find(failures, name, &Failure::violation) != failures.end();
}

std::vector<std::string> Report::violated() const {
    std::vector<std::string> names;
    if (failures.empty()) {
        return names;
    }
    for (const std::string_view name : failures.front().subject->propertyNames()) {
        if (violates(name)) {
            names.emplace_back(name);
        }
    }
    for (const Failure& failure : failures) {
        if (std::ranges::count(names, failure.violation) == 0) {
            names.push_back(failure.violation);
        }
    }
    return names;
}

model::Verdict Report::verdict() const {
    if (!failures.empty()) {
        return model::Verdict::violated;
    }
    const bool isConclusive = schedules > 0 && limitReached.empty();
    return isConclusive ? model::Verdict::holds : model::Verdict::inconclusive;
}

}  // namespace tpe::exploration
