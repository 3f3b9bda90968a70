#include "properties/pool/exploration/follow_model.hpp"

#include "impl/engine/segments.hpp"
#include "impl/trace/text.hpp"
#include "model/checker/search.hpp"
#include "properties/pool/exploration/edge_cover.hpp"

namespace tpe::exploration {
namespace {

using refinement::JudgedRun;
using refinement::Turn;

// Drives the run, and says in the report if it would not go.
bool follow(JudgedRun& run, std::span<const Turn> turns, const SharedSubject& subject,
            Report& report) {
    const std::optional<refinement::Refusal> refusal = run.follow(turns);
    if (refusal) {
        report.edgeNotTaken = "The code cannot take this step of the model:\n  " +
                              textOf(refusal->step) + "\nfrom this state:\n" +
                              textOf(refusal->from);
        report.failures.push_back({subject, std::string(takesEveryEdge), run.result().schedule});
    }
    return !refusal;
}

refinement::Result runAlong(std::span<const Turn> turns, const SharedSubject& subject,
                            Report& report) {
    const std::unique_ptr<JudgedRun> run = subject->start();
    follow(*run, turns, subject, report);
    return run->result();
}

}  // namespace

Report coverEdges(const SharedSubject& subject, const model::Limits& limits, Budget budget) {
    const model::checker::SearchResult searched =
        search(*subject->system(),
               {.limits = budget.bound(limits), .jobs = model::checker::defaultJobs()});
    const model::checker::Graph& graph = searched.graph;
    Report report;
    report.limitReached = searched.limitReached;
    report.states = graph.stateCount();
    report.edges = graph.edgeCount();
    if (!report.limitReached.empty()) {
        return report;
    }
    EdgeCover cover(graph);
    while (const std::optional<EdgeCover::Path> path = cover.next()) {
        if (!budget.allowsMore(report)) {
            break;
        }
        report.add(subject, runAlong(graph.turnsAlong(*path), subject, report), budget);
        if (report.violates(takesEveryEdge)) {
            break;
        }
        report.edgesCovered = cover.covered();
    }
    report.explainIfEmpty("the model has no edge");
    return report;
}

Report replayCounterexamples(const SharedSubject& subject, const model::Limits& limits) {
    const model::TracedCheck checked = subject->check(limits);
    Report report;
    report.limitReached = checked.limitReached;
    report.states = checked.progress.states;
    for (const model::TracedCounterexample& found : checked.counterexamples) {
        const std::unique_ptr<JudgedRun> started = subject->start();
        JudgedRun& run = *started;
        const auto prefix =
            std::span(found.turns).first(found.turns.size() - found.traced.cycleLength);
        if (!follow(run, prefix, subject, report)) {
            return report;
        }
        // A port shows its sizes only at rest.
        if (subject->port() != nullptr) {
            engine::finishPlainly(run);
        }
        ++report.schedules;
        report.steps += run.result().schedule.size();
        const std::string& name = found.traced.name;
        if (run.result().violates(name)) {
            report.failures.push_back({subject, name, run.result().schedule});
        } else {
            report.limitReached = "a counterexample to " + name + " that the code does not show";
        }
    }
    report.explainIfEmpty("the model has no counterexample to replay");
    return report;
}

void addSourceLines(const Subject& subject, model::TracedCounterexample& counterexample) {
    const std::unique_ptr<JudgedRun> run = subject.start();
    run->recordTrace();
    const std::optional<refinement::Refusal> refusal = run->follow(counterexample.turns);
    std::vector<trace::Step>& steps = counterexample.traced.steps;
    for (std::size_t index = 0; index < (refusal ? refusal->taken : steps.size()); ++index) {
        steps[index].source = run->result().trace.at(index).source;
    }
    if (refusal) {
        steps.at(refusal->taken).remark = "the code cannot take this step of the model";
    }
}

}  // namespace tpe::exploration
