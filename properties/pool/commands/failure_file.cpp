#include "properties/pool/commands/failure_file.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "model/scenario/json_file.hpp"
#include "model/scenario/vocabulary.hpp"
#include "properties/parts/kinds.hpp"
#include "properties/pool/judge/monitor.hpp"

namespace tpe::exploration {
namespace {

constexpr std::array<std::string_view, 1> formatNames{"tpe-failure"};
constexpr int formatVersion = 1;
constexpr std::array<std::string_view, 2> queuesNames{"atomic", "library"};
constexpr std::array<std::string_view, 3> steppingNames{"none", "properties", "literal"};
constexpr model::JsonLimits limits{.bytes = std::size_t{4} << 20};

// A replay that cannot judge the violation would pass on nothing.
std::string violationFrom(const model::JsonValue& value, bool followsModel) {
    std::vector<std::string_view> names;
    std::ranges::transform(judging::allChecks, std::back_inserter(names), &judging::Check::name);
    if (followsModel) {
        names.push_back(refinement::refinesModel);
    }
    for (const model::Property property :
         followsModel ? model::allProperties() : model::defaultProperties()) {
        names.push_back(nameOf(property));
    }
    return std::string(names[value.oneOf(names)]);
}

refinement::Schedule scheduleFrom(const model::JsonValue& value) {
    try {
        return engine::parseSchedule(value.text());
    } catch (const std::invalid_argument& error) {
        value.fail(error.what());
    }
}

Failure partFailureFrom(const model::JsonValue& file, const parts::Part& part) {
    file.allowOnly({"format", "version", "violation", "semantics", "scenario", "schedule"});
    const SharedSubject subject = subjectOf(part);
    std::vector<std::string_view> names = subject->propertyNames();
    names.push_back(refinement::refinesModel);
    return {subject, std::string(names[file.required("violation").oneOf(names)]),
            scheduleFrom(file.required("schedule"))};
}

Failure poolFailureFrom(const model::JsonValue& file, model::Semantics semantics) {
    file.allowOnly({"format", "version", "violation", "semantics", "queues", "closeAtRest",
                    "scenario", "schedule", "stepping"});
    Setup setup{
        .scenario = model::scenarioFrom(file.required("scenario")),
        .semantics = semantics,
        .queues = static_cast<refinement::Queues>(file.required("queues").oneOf(queuesNames)),
        .closeAtRest = file.required("closeAtRest").boolean()};
    if (const auto stepping = file.optional("stepping")) {
        setup.stepping = static_cast<refinement::Stepping>(stepping->oneOf(steppingNames));
    }
    const std::string violation = violationFrom(file.required("violation"), setup.followsModel());
    for (const model::Property claim : model::claims()) {
        if (model::propertyNamed(violation) == claim) {
            setup.claims.push_back(claim);
        }
    }
    return {subjectOf(setup), violation, scheduleFrom(file.required("schedule"))};
}

}  // namespace

std::string toJson(const Failure& failure) {
    const Setup* const setup = failure.subject->setup();
    nlohmann::ordered_json file{{"format", formatNames[0]},
                                {"version", formatVersion},
                                {"violation", failure.violation},
                                {"semantics", nameOf(failure.subject->semantics())}};
    if (setup != nullptr) {
        file["queues"] = queuesNames.at(static_cast<std::size_t>(setup->queues));
        file["closeAtRest"] = setup->closeAtRest;
    }
    file["scenario"] = failure.subject->scenarioJson();
    file["schedule"] = toString(failure.schedule);
    // The adapter's command is not saved: a file must not say what to run.
    if (setup != nullptr && setup->stepping != refinement::Stepping::none) {
        file["stepping"] = steppingNames.at(static_cast<std::size_t>(setup->stepping));
    }
    return file.dump(2) + "\n";
}

Failure readFailure(const std::string& path) {
    const model::JsonValue file = model::JsonValue::read(path, limits);
    if (!file.optional("format")) {
        file.fail("this is no saved failure: it has no \"format\" (`tpe explore` runs a scenario)");
    }
    file.required("format").oneOf(formatNames);
    file.required("version").requireVersionUpTo(formatVersion);
    const auto semantics = static_cast<model::Semantics>(
        file.required("semantics").oneOf(model::detail::semanticsNames));
    const std::optional<parts::Part> part = parts::partFrom(file.required("scenario"), semantics);
    return part ? partFailureFrom(file, *part) : poolFailureFrom(file, semantics);
}

}  // namespace tpe::exploration
