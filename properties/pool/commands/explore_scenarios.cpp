#include "properties/pool/commands/explore_scenarios.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "impl/trace/text.hpp"
#include "properties/pool/commands/explain_failure.hpp"
#include "properties/pool/commands/failure_folder.hpp"
#include "properties/pool/exploration/follow_model.hpp"
#include "properties/pool/refinement/replay.hpp"
#include "properties/report/console.hpp"
#include "properties/report/report_files.hpp"
#include "properties/report/stop.hpp"

namespace tpe::commands {
namespace {

// An exploration's report, with what it is about.
struct Explored {
    std::string subject;
    model::Semantics semantics;
    exploration::Report report{};
    // How much was run, in words.
    std::string extent{};
    // The JSON fields that only this kind of exploration has.
    reports::Json fields{};
    double seconds = 0;
    Diagnosis diagnosis{};
    // Whether the reader has yet to see the scenario of a failure.
    bool isGenerated = false;
};

std::optional<FailureFolder> folderFor(const Saving& saving) {
    return saving.isOn ? std::optional(FailureFolder(saving.folder)) : std::nullopt;
}

// A failure to save must not hide the finding.
std::optional<std::string> trySave(const exploration::Failure& failure, const std::string& stem,
                                   FailureFolder& folder, trace::Values& notes) {
    try {
        std::string path = folder.save(failure, stem);
        notes.push_back({"Repeat it with", replayCommand(path, *failure.subject)});
        return path;
    } catch (const std::system_error& error) {
        reports::printMessage(fmt::format("tpe: {}\n", error.what()));
        notes.push_back({"It could not be saved", error.what()});
        return std::nullopt;
    }
}

// Returns the paths that it saved.
std::vector<std::string> addFailures(Explored& explored, std::optional<FailureFolder>& folder,
                                     trace::Result& result) {
    const std::string stem = std::filesystem::path(explored.subject).stem();
    std::vector<std::string> saved;
    for (const exploration::Failure& failure : explored.report.failures) {
        trace::Counterexample& found = result.counterexamples.emplace_back(
            explain(failure, refinement::replay(*failure.subject, failure.schedule), stem,
                    explored.diagnosis));
        if (explored.isGenerated) {
            found.program.name = "Shrunk to this scenario";
            found.printsProgram = true;
        }
        if (failure.violation == exploration::takesEveryEdge) {
            found.conclusion = explored.report.edgeNotTaken;
        } else if (const auto path =
                       folder ? trySave(failure, stem, *folder, found.notes) : std::nullopt) {
            saved.push_back(*path);
        }
    }
    return saved;
}

trace::Result printExplored(Explored explored, std::optional<FailureFolder>& folder, bool asJson) {
    const exploration::Report& report = explored.report;
    trace::Result result{explored.subject, verdictOf(report.verdict())};
    result.summary = fmt::format("{} under {} ({}; {:.2f} s)", nameOf(result.verdict),
                                 nameOf(explored.semantics), explored.extent, explored.seconds);
    result.seconds = explored.seconds;
    result.notes = explored.diagnosis.notesOn(result.verdict);
    if (!report.limitReached.empty()) {
        result.notes.push_back(fmt::format("It met {}.", report.limitReached));
    }
    const std::vector<std::string> saved = addFailures(explored, folder, result);

    reports::Json json{{"scenario", result.subject},
                       {"semantics", nameOf(explored.semantics)},
                       {"verdict", nameOf(result.verdict)},
                       {"violated", report.violated()},
                       {"states", report.states},
                       {"schedules", report.schedules},
                       {"steps", report.steps}};
    json.update(explored.fields);
    json["seconds"] = reports::roundedSeconds(result.seconds);
    json["limit"] = reports::textOrNull(report.limitReached);
    json["saved"] = saved;
    explored.diagnosis.addTo(json, result.verdict);
    reports::printResult(asJson ? reports::jsonLine(json) : textOf(result));
    return result;
}

std::optional<model::Situations> situationsReached(const refinement::Setup& setup,
                                                   const exploration::Report& report) {
    if (setup.followsModel()) {
        return report.reached;
    }
    if (setup.port != nullptr) {
        return std::nullopt;
    }
    // What no run of the model reaches, no sample does.
    model::CheckResult checked = checkBriefly(setup);
    checked.reached |= report.reached;
    return checked.limitReached.empty() ? std::optional(checked.reached) : std::nullopt;
}

exploration::Budget budgetForFile(const std::string& file, double seconds) {
    const auto showProgress = [file](const exploration::Report& report) {
        const std::string edges =
            fmt::format(", {} of {} edges", report.edgesCovered, report.edges);
        reports::printMessage(fmt::format("{}: {} schedules{}\n", file, report.schedules,
                                          report.edges > 0 ? edges : ""));
    };
    return exploration::Budget(seconds, showProgress, &reports::stopRequested());
}

refinement::Setup setupFor(const model::Scenario& scenario, const ExploreRequest& request) {
    refinement::Setup setup{scenario, request.semantics, request.queues, request.close,
                            request.claims};
    if (request.port == nullptr) {
        return setup;
    }
    const bool needsModel =
        request.literal || request.mode != ExploreRequest::Mode::sample || !request.claims.empty();
    setup.stepping = needsModel ? refinement::Stepping::literal : refinement::Stepping::properties;
    setup.port = request.port;
    if (const std::vector<std::string> lacks = request.port->lacks(setup); !lacks.empty()) {
        throw Unchecked(
            fmt::format("nothing was checked, since the port lacks: {}", fmt::join(lacks, ", ")));
    }
    return setup;
}

refinement::SharedSubject subjectFor(const ScenarioFile& file, const ExploreRequest& request) {
    if (const auto* const scenario = std::get_if<model::Scenario>(&file.content)) {
        return subjectOf(setupFor(*scenario, request));
    }
    for (const auto& [isGiven, option] :
         {std::pair{request.port != nullptr, "an adapter"},
          {request.queues != refinement::Queues::atomic, "--queues library"},
          {request.close, "--close"},
          {!request.claims.empty(), "--claim"}}) {
        if (isGiven) {
            requirePoolScenario(file.json, option);
        }
    }
    return subjectOf(std::get<parts::Part>(file.content));
}

Explored exploreFile(const ScenarioFile& file, const ExploreRequest& request) {
    using Mode = ExploreRequest::Mode;
    const refinement::SharedSubject subject = subjectFor(file, request);
    const exploration::Budget budget = budgetForFile(file.path, request.seconds);
    const model::Limits limits{.states = request.mostStates,
                               .seconds = request.seconds,
                               .stop = &reports::stopRequested()};
    Explored explored{file.path, request.semantics};
    exploration::Report& report = explored.report;
    if (request.mode == Mode::edges) {
        report = coverEdges(subject, limits, budget);
        explored.extent = fmt::format("{} of the model's {} edges, by {} schedules",
                                      report.edgesCovered, report.edges, report.schedules);
        explored.fields = {
            {"sampled", false}, {"edges", report.edges}, {"edgesCovered", report.edgesCovered}};
    } else if (request.mode == Mode::counterexamples) {
        report = exploration::replayCounterexamples(subject, limits);
        explored.extent = fmt::format("{} counterexamples of the model replayed", report.schedules);
        explored.fields = {{"sampled", false}};
    } else {
        report = sample(subject, request.sampling, budget);
        explored.extent = fmt::format("a sample of {} schedules, not all of them; seed {}",
                                      report.schedules, request.sampling.seed);
        explored.fields = {{"sampled", true}, {"seed", request.sampling.seed}};
    }
    explored.seconds = budget.secondsUsed();
    if (report.verdict() == model::Verdict::holds && subject->setup() != nullptr) {
        explored.diagnosis.reached = situationsReached(*subject->setup(), report);
    }
    return explored;
}

}  // namespace

ExitStatus exploreScenarios(const ExploreRequest& request) {
    std::optional<FailureFolder> folder = folderFor(request.saving);
    return examineEachFile(request, [&](const ScenarioFile& file) {
        try {
            return printExplored(exploreFile(file, request), folder, request.json);
        } catch (const refinement::PortFailure& failure) {
            throw Unchecked(failure.what());
        } catch (const reports::Stopped& stop) {
            throw Unchecked(stop.what());
        }
    });
}

ExitStatus generateScenarios(const GenerateRequest& request) {
    exploration::Generation generation = request.generation;
    const bool followsModel = generation.queues == refinement::Queues::atomic;
    if (!followsModel && std::ranges::count(generation.only, refinement::refinesModel) > 0) {
        throw std::runtime_error("RefinesModel cannot be checked with --queues library");
    }
    std::optional<FailureFolder> folder = folderFor(request.saving);
    generation.takesBatch = [&](std::size_t batch) { return request.ci.shard.has(batch); };
    const auto showProgress = [](const exploration::Report& report) {
        reports::printMessage(fmt::format("{} programs\n", report.schedules));
    };
    const exploration::Budget budget(std::numeric_limits<double>::infinity(), showProgress,
                                     &reports::stopRequested());
    Explored explored{"generated", generation.semantics, generate(generation, budget)};
    explored.extent = fmt::format("a sample of {} random programs; seed {}",
                                  explored.report.schedules, generation.seed);
    explored.fields = {{"sampled", true}, {"seed", generation.seed}};
    explored.seconds = budget.secondsUsed();
    explored.isGenerated = true;
    if (!generation.only.empty()) {
        explored.diagnosis.notChecked = propertiesLeftOut(generation.only);
        if (followsModel && std::ranges::count(generation.only, refinement::refinesModel) == 0) {
            explored.diagnosis.notChecked.emplace_back(refinement::refinesModel);
        }
    }
    if (followsModel) {
        explored.diagnosis.reached = explored.report.reached;
    }
    return publish(titledByShard(request.ci), {printExplored(explored, folder, request.json)});
}

}  // namespace tpe::commands
