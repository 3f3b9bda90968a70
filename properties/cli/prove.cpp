#include <memory>

#include "properties/cli/command.hpp"
#include "properties/cli/options.hpp"
#include "properties/proof/prove_command.hpp"

namespace tpe::cli {
namespace {

Action declareProve(CLI::App& app) {
    const auto request = std::make_shared<proof::ProveRequest>();
    addSemantics(app, request->semantics);
    app.add_flag("--lemmas", request->lemmas,
                 "Report every lemma too, with the safety forms of the eventual properties");
    app.add_flag("--json", request->json, "Print one line of JSON for each property");
    addPathOption(app, "--smt", request->smtFolder,
                  "Write the obligations of what holds into this folder, as SMT-LIB")
        ->type_name("DIR");
    addCiOptions(app, request->ci, nullptr);
    app.footer("Example:\n  tpe prove --semantics jdk");
    return [request] { return prove(*request); };
}

const bool proveRegistered = registerCommand(
    "prove", "Prove the model's safety properties for every size, with Z3", declareProve);

}  // namespace
}  // namespace tpe::cli
