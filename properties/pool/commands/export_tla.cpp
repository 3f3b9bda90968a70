#include "properties/pool/commands/export_tla.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "model/pool/check.hpp"
#include "model/scenario/read_file.hpp"
#include "model/tla/graph_listing.hpp"
#include "model/tla/tlc_configuration.hpp"
#include "properties/report/console.hpp"
#include "properties/report/files.hpp"
#include "properties/report/stop.hpp"

namespace tpe::commands {
namespace {

bool fileStartsWith(const std::filesystem::path& path, const std::string& text) {
    return is_regular_file(path) && model::readFile(path, text.size()).starts_with(text);
}

void refuseUsersFiles(const std::filesystem::path& folder, const model::Files& files) {
    const std::string& scenario = files.at("Scenario.tla");
    const std::string heading = scenario.substr(0, scenario.find("\n\n"));
    if (fileStartsWith(folder / "Scenario.tla", heading)) {
        return;
    }
    for (const auto& [name, text] : files) {
        const std::filesystem::path path = folder / name;
        if (exists(path) && !(fileStartsWith(path, text) && file_size(path) == text.size())) {
            throw std::runtime_error(fmt::format(
                "--output would overwrite {}, which it did not write; name another folder",
                path.string()));
        }
    }
}

void requireCompleteSearch(const TlaRequest& request, const std::string& limitReached) {
    if (!limitReached.empty()) {
        throw reports::Stopped(request.file + ": the search stopped at " + limitReached);
    }
}

}  // namespace

reports::ExitStatus writeTlcConfiguration(const TlaRequest& request) {
    const model::Model model(model::readScenario(request.file, "tpe tla"), request.semantics);
    const model::Files files = tlcConfiguration(model, request.properties, request.refinement);
    const std::filesystem::path folder(request.folder);
    refuseUsersFiles(folder, files);
    create_directories(folder);
    for (const auto& [name, text] : files) {
        reports::writeWhole(folder / name, text);
    }
    reports::printResult(fmt::format(
        "In {}, run: java -cp tla2tools.jar tlc2.TLC -workers auto Scenario\n", request.folder));
    return reports::ExitStatus::holds;
}

reports::ExitStatus printFigures(const TlaRequest& request) {
    const model::Model model(model::readScenario(request.file, "tpe tla"), request.semantics);
    const model::CheckResult result = check(model, {.properties = request.properties,
                                                    .limits = {.stop = &reports::stopRequested()},
                                                    .reductions = model::noReductions});
    requireCompleteSearch(request, result.limitReached);
    // TLC measures depth in states, not in steps.
    std::string figures =
        fmt::format("states {}\ndepth {}\n", result.progress.states, result.progress.depth + 1);
    for (const model::Property property : request.properties) {
        const bool violated = std::ranges::count(result.violated(), property) != 0;
        figures += fmt::format("{} {}\n", violated ? "violated" : "holds", nameOf(property));
    }
    std::map<std::string_view, std::size_t> edgesByName;
    for (int action = 0; action < model::actionCount; ++action) {
        if (result.edgesPerAction[action] != 0) {
            edgesByName[nameOf(static_cast<model::Action>(action))] = result.edgesPerAction[action];
        }
    }
    for (const auto& [name, edges] : edgesByName) {
        figures += fmt::format("edges {} {}\n", name, edges);
    }
    reports::printResult(figures);
    return reports::ExitStatus::holds;
}

reports::ExitStatus printGraph(const TlaRequest& request) {
    const model::Model model(model::readScenario(request.file, "tpe tla"), request.semantics);
    const model::StateGraph graph(
        model, {.states = model::mostListedStates, .stop = &reports::stopRequested()});
    requireCompleteSearch(request, graph.limitReached());
    reports::printResult(graphListing(model, graph));
    return reports::ExitStatus::holds;
}

}  // namespace tpe::commands
