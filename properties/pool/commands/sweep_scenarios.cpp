#include "properties/pool/commands/sweep_scenarios.hpp"

#include <fmt/format.h>

#include "impl/trace/text.hpp"
#include "model/pool/trace.hpp"
#include "model/sweep/sweep.hpp"
#include "properties/pool/commands/check_scenarios.hpp"
#include "properties/report/console.hpp"
#include "properties/report/report_files.hpp"
#include "properties/report/stop.hpp"

namespace tpe::commands {
namespace {

using model::SweepResult;

template <typename... Cells>
void printRow(const Cells&... cells) {
    reports::printResult(fmt::format("{:>5}  {:>13}  {:>9}  {:>9}  {:>11}\n", cells...));
}

SweepResult sweepRow(model::ScenarioSize size, const SweepRequest& request) {
    constexpr std::size_t scenariosBetweenReports = 1000;
    const reports::Shard shard = request.ci.shard;
    const model::ScenarioList scenarios = smallScenarios(size).slice(shard.index - 1, shard.count);
    return sweep(scenarios, request.semantics, request.options, [&](std::size_t done) {
        if (done % scenariosBetweenReports == 0 && !reports::stopRequested()) {
            reports::printMessage(
                fmt::format("checked {} of this row's {}\n", done, scenarios.size));
        }
    });
}

// The sweep keeps no run, so the scenario is checked again. After a stop it stands alone.
trace::Counterexample firstViolation(model::Property property, const model::Scenario& scenario,
                                     const SweepRequest& request) {
    const model::Model model(scenario, request.semantics);
    model::CheckOptions options = request.options;
    options.properties = {property};
    const model::CheckResult checked = check(model, options);
    const std::string name(nameOf(property));
    trace::Counterexample counterexample{name, name + " is violated."};
    if (!checked.counterexamples.empty()) {
        Diagnosis diagnosis;
        counterexample =
            explain(*refinement::subjectOf({scenario, model.semantics()}),
                    traceOf(model, checked.counterexamples.front()), request.ci, diagnosis);
    }
    counterexample.program = {"The first that violates " + name, toJson(scenario)};
    counterexample.printsProgram = true;
    return counterexample;
}

std::vector<std::string> notesOnSweep(const SweepResult& swept, trace::Verdict verdict,
                                      const SweepRequest& request) {
    const Diagnosis diagnosis{propertiesLeftOut(namesOf(request.options.properties)),
                              swept.reached};
    return diagnosis.notesOn(verdict);
}

trace::Verdict verdictOfSweep(const SweepResult& swept) {
    if (!swept.violations.empty()) {
        return trace::Verdict::violated;
    }
    const bool isComplete = swept.scenarios > 0 && swept.exhausted == swept.scenarios;
    return isComplete ? trace::Verdict::holds : trace::Verdict::inconclusive;
}

trace::Result resultOfRow(model::ScenarioSize size, const SweepResult& row,
                          const SweepResult& earlier, const SweepRequest& request) {
    trace::Result result{fmt::format("{} tasks, {} control calls", size.tasks, size.controlCalls),
                         verdictOfSweep(row),
                         fmt::format("{} of {} scenarios exhausted, in {} states", row.exhausted,
                                     row.scenarios, row.states)};
    result.notes = notesOnSweep(row, result.verdict, request);
    for (const auto& [property, found] : row.violations) {
        result.summary += fmt::format("; {} violate {}", found.scenarios, nameOf(property));
        if (!earlier.violations.contains(property)) {
            result.counterexamples.push_back(firstViolation(property, found.first, request));
        }
    }
    return result;
}

std::string violationTable(const SweepResult& total, const SweepRequest& request) {
    std::string table = fmt::format("{:24}  {}\n", "property", "violated in");
    for (const model::Property property : request.options.properties) {
        const auto found = total.violations.find(property);
        table += fmt::format("{:24}  {:>11}\n", nameOf(property),
                             found == total.violations.end() ? 0 : found->second.scenarios);
    }
    return table;
}

std::string closingLines(const SweepResult& total, const SweepRequest& request) {
    std::string lines = fmt::format(
        "Under {}, {} of {} scenarios were exhausted within {} states each.\n",
        nameOf(request.semantics), total.exhausted, total.scenarios, request.options.limits.states);
    for (const std::string& note : notesOnSweep(total, verdictOfSweep(total), request)) {
        lines += note + '\n';
    }
    if (reports::stopRequested()) {
        lines += reports::whyStopped() + '\n';
    }
    return lines;
}

}  // namespace

ExitStatus sweepScenarios(SweepRequest request) {
    request.ci = titledByShard(request.ci);
    request.options.limits.stop = &reports::stopRequested();
    std::vector<trace::Result> results;
    SweepResult total;
    printRow("tasks", "control calls", "scenarios", "exhausted", "states");
    for (int tasks = 1; tasks <= request.largest.tasks; ++tasks) {
        for (int calls = 0; calls <= request.largest.controlCalls; ++calls) {
            const SweepResult row = sweepRow({tasks, calls}, request);
            printRow(tasks, calls, row.scenarios, row.exhausted, row.states);
            if (row.scenarios > 0) {
                results.push_back(resultOfRow({tasks, calls}, row, total, request));
            }
            total.add(row);
        }
    }
    printRow("all", "", total.scenarios, total.exhausted, total.states);
    if (results.empty()) {
        results.push_back({request.ci.shard.name(), trace::Verdict::inconclusive,
                           "inconclusive: nothing was checked, since no scenario falls to it"});
        reports::printResult('\n' + textOf(results.front()));
        return publish(request.ci, results);
    }

    const std::string table = violationTable(total, request);
    const std::string closing = closingLines(total, request);
    reports::printResult('\n' + table);
    for (const trace::Result& result : results) {
        for (const trace::Counterexample& counterexample : result.counterexamples) {
            reports::printResult('\n' + textOf(counterexample));
        }
    }
    reports::printResult('\n' + closing);
    request.ci.context.push_back(
        {"Totals", fmt::format("{}{} states in all\n{}", closing, total.states, table)});
    return publish(request.ci, results);
}

}  // namespace tpe::commands
