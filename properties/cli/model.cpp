#include <memory>

#include "properties/cli/command.hpp"
#include "properties/cli/options.hpp"
#include "properties/pool/commands/check_scenarios.hpp"

namespace tpe::cli {
namespace {

Action declareModel(CLI::App& app) {
    const auto request = std::make_shared<commands::ModelRequest>();
    app.add_option("FILE", request->files, "Scenario files")->required();
    addSemantics(app, request->semantics);
    addProperties(app, request->options.properties, &request->partProperties);
    app.add_flag("--json", request->json, "Print one line of JSON for each scenario");
    addSearchOptions(app, request->options);
    addCiOptions(app, request->ci, "files");
    app.footer(
        "Example:\n  tpe model --semantics jdk --html trace.html "
        "model/scenarios/stranded-task.json");
    return [request] { return checkScenarios(*request); };
}

const bool modelRegistered =
    registerCommand("model", "Check the model of each scenario exhaustively", declareModel);

}  // namespace
}  // namespace tpe::cli
