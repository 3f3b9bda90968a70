#include "properties/pool/commands/check_scenarios.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <span>

#include "impl/trace/text.hpp"
#include "model/part/check.hpp"
#include "model/pool/trace.hpp"
#include "properties/pool/exploration/follow_model.hpp"
#include "properties/report/console.hpp"
#include "properties/report/stop.hpp"

namespace tpe::commands {
namespace {

auto searchProgressPrinter(const std::string& file) {
    return [file, lastReport = 0.0](const model::Progress& progress) mutable {
        constexpr double secondsBetweenReports = 2;
        if (progress.seconds < lastReport) {
            reports::printMessage(file + ": violated; searching for a shortest counterexample\n");
            lastReport = 0;
        }
        if (progress.seconds >= lastReport + secondsBetweenReports) {
            reports::printMessage(fmt::format(
                "{}: {} states, {} to expand, depth {}, {} MiB, {:.0f} s\n", file, progress.states,
                progress.unexpanded, progress.depth, progress.peakMemory >> 20, progress.seconds));
            lastReport = progress.seconds;
        }
    };
}

reports::Json jsonOfSteps(std::span<const trace::Step> steps) {
    reports::Json json = reports::Json::array();
    for (const trace::Step& step : steps) {
        json.push_back({{"thread", step.thread}, {"action", step.action}, {"effect", step.effect}});
    }
    return json;
}

reports::Json jsonOfCheck(const trace::Result& result, const model::TracedCheck& checked,
                          model::Semantics semantics) {
    reports::Json violated = reports::Json::array();
    reports::Json counterexamples = reports::Json::array();
    for (std::size_t index = 0; index < result.counterexamples.size(); ++index) {
        const trace::Counterexample& found = result.counterexamples[index];
        const std::span steps(found.steps);
        violated.push_back(found.name);
        counterexamples.push_back(
            {{"property", found.name},
             {"shortest", checked.counterexamples[index].shortest},
             {"steps", jsonOfSteps(steps.first(steps.size() - found.cycleLength))},
             {"cycle", jsonOfSteps(steps.last(found.cycleLength))}});
    }
    return {{"scenario", result.subject},
            {"semantics", nameOf(semantics)},
            {"verdict", nameOf(result.verdict)},
            {"violated", violated},
            {"states", checked.progress.states},
            {"transitions", checked.progress.edges},
            {"depth", checked.progress.depth},
            {"bytes", checked.progress.peakMemory},
            {"seconds", reports::roundedSeconds(result.seconds)},
            {"limit", reports::textOrNull(checked.limitReached)},
            {"counterexamples", counterexamples}};
}

struct Checked {
    refinement::SharedSubject subject;
    model::TracedCheck found;
    Diagnosis diagnosis;
};

[[noreturn]] void refuseWithoutProperties(model::Kind kind) {
    throw Unchecked(fmt::format(
        "nothing was checked, since --property names no property of a {} scenario", nameOf(kind)));
}

Checked checkPool(const model::Scenario& scenario, model::Semantics semantics,
                  const model::CheckOptions& options) {
    if (options.properties.empty()) {
        refuseWithoutProperties(model::Kind::pool);
    }
    const model::Model model(scenario, semantics);
    const model::CheckResult checked = check(model, options);
    return {refinement::subjectOf({scenario, semantics}),
            traceOf(model, checked),
            {propertiesLeftOut(namesOf(options.properties)), checked.reached}};
}

Checked checkPart(const parts::Part& part, model::Kind kind,
                  const std::vector<std::string_view>& chosen, const model::CheckOptions& options) {
    Diagnosis diagnosis;
    model::part::PropertyMask properties = 0;
    for (unsigned bit = 0; bit < part.model->properties().size(); ++bit) {
        const std::string_view name = part.model->properties()[bit].name;
        if (std::ranges::count(chosen, name) > 0) {
            properties |= 1U << bit;
        } else {
            diagnosis.notChecked.emplace_back(name);
        }
    }
    if (properties == 0) {
        refuseWithoutProperties(kind);
    }
    const model::checker::SearchOptions search{
        .limits = options.limits, .jobs = options.jobs, .onProgress = options.onProgress};
    return {subjectOf(part), check(*part.model, search, properties), diagnosis};
}

Checked checkAnyKind(const ScenarioFile& file, const ModelRequest& request) {
    model::CheckOptions options = request.options;
    options.limits.stop = &reports::stopRequested();
    options.onProgress = searchProgressPrinter(file.path);
    if (const auto* const part = std::get_if<parts::Part>(&file.content)) {
        return checkPart(*part, kindOf(file.json), request.partProperties, options);
    }
    return checkPool(std::get<model::Scenario>(file.content), request.semantics, options);
}

trace::Result checkScenario(const ScenarioFile& file, const ModelRequest& request) {
    auto [subject, checked, diagnosis] = checkAnyKind(file, request);
    const model::Progress& progress = checked.progress;

    trace::Result result{file.path, checked.verdict()};
    result.summary =
        fmt::format("{} under {} ({} states, depth {}, {:.2f} s)", nameOf(result.verdict),
                    nameOf(request.semantics), progress.states, progress.depth, progress.seconds);
    result.seconds = progress.seconds;
    result.notes = diagnosis.notesOn(result.verdict);
    if (!checked.limitReached.empty()) {
        result.notes.push_back(
            fmt::format("The search stopped at {}, with {} states still to expand.",
                        checked.limitReached, progress.unexpanded));
    }
    for (const model::TracedCounterexample& found : checked.counterexamples) {
        result.counterexamples.push_back(explain(*subject, found, request.ci, diagnosis));
    }

    reports::Json json = jsonOfCheck(result, checked, request.semantics);
    diagnosis.addTo(json, result.verdict);
    reports::printResult(request.json ? reports::jsonLine(json) : textOf(result));
    return result;
}

}  // namespace

trace::Counterexample explain(const refinement::Subject& subject, model::TracedCounterexample found,
                              const reports::CiOptions& ci, Diagnosis& diagnosis) {
    diagnosis.attribute(found.traced, found.fault);
    if (!ci.html.empty() || !ci.junit.empty()) {
        exploration::addSourceLines(subject, found);
    }
    return found.traced;
}

ExitStatus checkScenarios(const ModelRequest& request) {
    return examineEachFile(request,
                           [&](const ScenarioFile& file) { return checkScenario(file, request); });
}

}  // namespace tpe::commands
