#include <memory>

#include "properties/cli/command.hpp"
#include "properties/cli/options.hpp"
#include "properties/pool/commands/diagnosis.hpp"
#include "properties/pool/commands/explore_scenarios.hpp"

namespace tpe::cli {
namespace {

void addWanted(CLI::App& app, std::vector<std::string>& wanted) {
    const std::vector<std::string> usual = commands::namesOf(model::defaultProperties());
    std::vector<std::string> names = usual;
    names.insert(names.end(), {std::string(refinement::refinesModel), "default"});
    const auto choose = [&wanted, usual](const std::vector<std::string>& chosen) {
        wanted = chosen;
        if (std::erase(wanted, "default") > 0) {
            wanted.insert(wanted.end(), usual.begin(), usual.end());
        }
    };
    app.add_option_function<std::vector<std::string>>(
           "--property", choose,
           "Look only for these: properties by name, RefinesModel, or `default` for the thirteen")
        ->transform(CLI::IsMember(names, CLI::ignore_case).description("NAME,..."))
        ->delimiter(',');
}

Action declareGenerate(CLI::App& app) {
    const auto request = std::make_shared<commands::GenerateRequest>();
    exploration::Generation& generation = request->generation;
    addSemantics(app, generation.semantics);
    addQueues(app, generation.queues);
    app.add_option("--cases", generation.cases, "How many programs to try")
        ->check(CLI::Range(1, 1'000'000'000))
        ->capture_default_str();
    app.add_option("--seed", generation.seed, "The same seed gives the same programs")
        ->capture_default_str();
    app.add_flag_callback(
        "--no-faults", [&generation] { generation.faults = false; },
        "Never let the making of a thread fail");
    addWanted(app, generation.only);
    app.add_flag("--json", request->json, "Print the result as one line of JSON");
    addSaving(app, request->saving);
    addCiOptions(app, request->ci, "programs");
    app.footer("Example:\n  tpe generate --semantics jdk --no-faults --property NoLostTask");
    return [request] { return generateScenarios(*request); };
}

const bool generateRegistered = registerCommand(
    "generate", "Run the real pool on random programs, with RapidCheck", declareGenerate);

}  // namespace
}  // namespace tpe::cli
