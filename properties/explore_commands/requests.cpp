#include "properties/explore_commands/requests.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "properties/exploration/failure_file.hpp"
#include "properties/exploration/follow_model.hpp"
#include "properties/explore_commands/print_report.hpp"
#include "properties/simulation/playback.hpp"

namespace tpe::command {
namespace {

using exploration::Failure;
using exploration::Report;
using Mode = ExploreRequest::Mode;

ExitStatus exploreFile(const std::string& file, const ExploreRequest& request) {
    const simulation::Setup setup{model::readScenario(file), request.semantics, request.queues,
                                  request.close, request.claims};
    const exploration::Budget budget(request.seconds, [&](const Report& report) {
        const std::string edges =
            fmt::format(", {} of {} edges", report.edgesCovered, report.edges);
        fmt::print(stderr, "{}: {} schedules{}\n", file, report.schedules,
                   report.edges > 0 ? edges : "");
    });
    const model::Limits limits{.states = request.mostStates, .seconds = request.seconds};
    Summary summary{file, std::filesystem::path(file).stem(), request.semantics, "", "", 0};
    Report report;
    if (request.mode == Mode::edges) {
        report = coverEdges(setup, limits, budget);
        summary.extent = fmt::format("{} of the model's {} edges, by {} schedules",
                                     report.edgesCovered, report.edges, report.schedules);
        summary.fields = fmt::format(R"("sampled": false, "edges": {}, "edgesCovered": {})",
                                     report.edges, report.edgesCovered);
    } else if (request.mode == Mode::counterexamples) {
        report = exploration::replayCounterexamples(setup, limits);
        summary.extent = fmt::format("{} counterexamples of the model replayed", report.schedules);
        summary.fields = R"("sampled": false)";
    } else {
        report = sample(setup, request.sampling, budget);
        summary.extent = fmt::format("a sample of {} schedules, not all of them; seed {}",
                                     report.schedules, request.sampling.seed);
        summary.fields = fmt::format(R"("sampled": true, "seed": {})", request.sampling.seed);
    }
    summary.seconds = budget.secondsUsed();
    return print(report, summary, request.output);
}

}  // namespace

ExitStatus explore(const ExploreRequest& request) {
    ExitStatus status = ExitStatus::holds;
    for (const std::string& file : request.files) {
        try {
            status = worseOf(status, exploreFile(file, request));
        } catch (const model::BadInput& error) {
            fmt::print(stderr, "tpe: {}\n", error.what());
            status = ExitStatus::badInput;
        }
    }
    return status;
}

ExitStatus generate(const exploration::Generation& generation, const Output& output) {
    const exploration::Budget stopwatch;
    const Report report = exploration::generate(generation);
    const Summary summary{
        "generated",
        "generated",
        generation.semantics,
        fmt::format("a sample of {} random programs; seed {}", report.schedules, generation.seed),
        fmt::format(R"("sampled": true, "seed": {})", generation.seed),
        stopwatch.secondsUsed(),
        /*showsScenario=*/true};
    return print(report, summary, output);
}

ExitStatus replay(const std::string& file) {
    const Failure failure = exploration::readFailure(file);
    const simulation::Result result = simulation::replay(failure.setup, failure.schedule);
    printStory(result);
    std::ranges::for_each(result.violations, printViolation);
    if (!result.violations.empty()) {
        return ExitStatus::violated;
    }
    if (!result.limitReached.empty()) {
        fmt::print("{}: inconclusive: {}\n", file, result.limitReached);
        return ExitStatus::inconclusive;
    }
    fmt::print("{}: holds: this run no longer violates {}\n", file, failure.violation);
    return ExitStatus::holds;
}

}  // namespace tpe::command
