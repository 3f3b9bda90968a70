#include "properties/pool/commands/explain_failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/scenario/json_file.hpp"
#include "properties/pool/commands/failure_file.hpp"
#include "properties/pool/commands/failure_folder.hpp"
#include "properties/pool/refinement/port.hpp"
#include "properties/pool/refinement/trace.hpp"
#include "properties/report/shell_words.hpp"
#include "properties/report/stop.hpp"

namespace tpe::commands {
namespace {

std::string optionsOf(const refinement::Subject& subject) {
    if (subject.setup() == nullptr) {
        return fmt::format("--semantics {}", nameOf(subject.semantics()));
    }
    const refinement::Setup& setup = *subject.setup();
    if (setup.port != nullptr) {
        return fmt::format("--semantics {}{}{}", nameOf(setup.semantics),
                           setup.followsModel() ? " --literal" : "",
                           setup.closeAtRest ? " --close" : "");
    }
    return fmt::format("--semantics {} --queues {}{}", nameOf(setup.semantics),
                       setup.queues == refinement::Queues::atomic ? "atomic" : "library",
                       setup.closeAtRest ? " --close" : "");
}

void attributeByModel(const refinement::Setup& setup, model::Property property,
                      trace::Counterexample& counterexample, Diagnosis& diagnosis) {
    const model::Model model(setup.scenario, setup.semantics);
    for (const model::Counterexample& found : checkBriefly(setup).counterexamples) {
        const auto fault = knownFaultOf(model, found.property, found.prefix);
        if (found.property == property && fault) {
            counterexample.notes.push_back(
                {"Likely cause",
                 "the model cannot follow the library's queues, but its own counterexample for "
                 "this scenario shows a known fault."});
            diagnosis.attribute(counterexample, fault);
            diagnosis.faults.back().isCertain = false;
        }
    }
}

void attributeFailure(const exploration::Failure& failure, const refinement::Result& replayed,
                      trace::Counterexample& counterexample, Diagnosis& diagnosis) {
    if (failure.subject->setup() == nullptr || failure.subject->port() != nullptr) {
        const auto shown =
            std::ranges::find(replayed.violations, failure.violation, &refinement::Violation::name);
        diagnosis.attribute(counterexample,
                            shown != replayed.violations.end() ? shown->javaFault : std::nullopt);
        return;
    }
    const refinement::Setup& setup = *failure.subject->setup();
    const auto property = model::propertyNamed(failure.violation);
    // A repaired close() runs what R5 strands, so the model's run would explain nothing.
    if (!property || (setup.semantics == model::Semantics::repaired && setup.closeAtRest)) {
        return;
    }
    if (setup.queues == refinement::Queues::library) {
        attributeByModel(setup, *property, counterexample, diagnosis);
    } else if (counterexample.steps.size() <= replayed.modelSteps.size()) {
        const auto run = std::span(replayed.modelSteps).first(counterexample.steps.size());
        const model::Model model(setup.scenario, setup.semantics);
        diagnosis.attribute(counterexample, knownFaultOf(model, *property, run));
    }
}

}  // namespace

trace::Counterexample explain(const exploration::Failure& failure,
                              const refinement::Result& replayed, const std::string& stem,
                              Diagnosis& diagnosis) {
    trace::Counterexample counterexample = counterexampleOf(replayed, failure.violation);
    counterexample.program = {"The scenario", model::fileTextOf(failure.subject->scenarioJson())};
    counterexample.introduction = "A run with " + optionsOf(*failure.subject) + " that shows it:";
    attributeFailure(failure, replayed, counterexample, diagnosis);
    if (failure.violation != exploration::takesEveryEdge) {
        const std::string name = fileNameOf(failure, stem);
        counterexample.attachments = {
            {fmt::format("To repeat it elsewhere, save this as {} and run: {}", name,
                         replayCommand("./" + name, *failure.subject)),
             toJson(failure)}};
    }
    return counterexample;
}

std::string replayCommand(const std::string& file, const refinement::Subject& subject) {
    std::vector<std::string> words{"tpe", "replay", file};
    if (subject.port() != nullptr) {
        std::ranges::copy(subject.port()->words(), std::back_inserter(words));
    }
    return reports::shellLine(words);
}

model::CheckResult checkBriefly(const refinement::Setup& setup) {
    constexpr std::size_t mostStates = 100'000;
    return check(model::Model(setup.scenario, setup.semantics),
                 {.limits = {.states = mostStates, .stop = &reports::stopRequested()},
                  .findShortest = false});
}

}  // namespace tpe::commands
