#include "model/result/traced_check.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tpe::model {
namespace {

std::string conclusionOf(const Heading& heading) {
    if (!heading.isOwed) {
        return "This leads to:";
    }
    return heading.cycleLength == 0 ? "Now no thread can move:" : "Each round ends in:";
}

}  // namespace

trace::Verdict TracedCheck::verdict() const {
    if (!counterexamples.empty()) {
        return trace::Verdict::violated;
    }
    return limitReached.empty() ? trace::Verdict::holds : trace::Verdict::inconclusive;
}

std::vector<std::string_view> namesOf(std::span<const PropertyText> properties) {
    std::vector<std::string_view> names;
    std::ranges::transform(properties, std::back_inserter(names), &PropertyText::name);
    return names;
}

TracedCounterexample counterexampleUnder(const Heading& heading) {
    const auto [name, statement] = heading.property;
    const trace::Counterexample traced{
        .name = std::string(name),
        .headline = fmt::format("{} is violated. It says: {}.", name, statement),
        .program = {fmt::format("The scenario, under {}", nameOf(heading.semantics)),
                    heading.scenario},
        .introduction = heading.shortest ? "A shortest run that shows it:"
                                         : "Not known to be the shortest, a run that shows it:",
        .cycleLength = heading.cycleLength,
        .conclusion = conclusionOf(heading)};
    return {.traced = traced, .shortest = heading.shortest};
}

}  // namespace tpe::model
