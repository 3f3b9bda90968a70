#include "properties/cli/options.hpp"

#include <set>

#include "model/scenario/spelling.hpp"
#include "properties/cli/command.hpp"
#include "properties/conformance/command/installation.hpp"
#include "properties/pool/commands/diagnosis.hpp"

namespace tpe::cli {
namespace {

std::vector<model::Property> propertiesNamed(const std::string& name,
                                             const std::vector<std::string_view>& ofParts) {
    if (const auto property = model::propertyNamed(name)) {
        return {*property};
    }
    if (model::isSpelled(name, "default")) {
        return model::defaultProperties();
    }
    if (model::isSpelled(name, "claims")) {
        return model::claims();
    }
    if (model::findSpelling(name, ofParts)) {
        return {};
    }
    std::string message = model::quote(name) + " is none of default, claims";
    for (const std::string& known : commands::namesOf(model::allProperties())) {
        message += ", " + known;
    }
    for (const std::string_view known : ofParts) {
        message += ", " + std::string(known);
    }
    throw CLI::ValidationError("--property", message);
}

}  // namespace

void addSemantics(CLI::App& app, model::Semantics& semantics) {
    addChoice(app, "--semantics", semantics,
              {{"jdk", model::Semantics::jdk}, {"repaired", model::Semantics::repaired}},
              "Java's behaviour, or the repaired one (the default)");
}

void addProperties(CLI::App& app, std::vector<model::Property>& properties,
                   std::vector<std::string_view>* ofParts) {
    const auto known = ofParts != nullptr ? *ofParts : std::vector<std::string_view>();
    const auto choose = [&properties, ofParts, known](const std::vector<std::string>& names) {
        if (names.empty()) {
            throw CLI::ValidationError("--property", "it names no property");
        }
        std::set<model::Property> chosen;
        for (const std::string& name : names) {
            std::ranges::copy(propertiesNamed(name, known), std::inserter(chosen, chosen.end()));
        }
        properties.assign(chosen.begin(), chosen.end());
        const std::vector<std::string_view> words(names.begin(), names.end());
        if (ofParts != nullptr && !model::findSpelling("default", words)) {
            std::erase_if(*ofParts, [&](auto name) { return !model::findSpelling(name, words); });
        }
    };
    app.add_option_function<std::vector<std::string>>(
           "--property", choose, "Only these: properties by name, `default` or `claims`")
        ->type_name("NAME,...")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void addSearchOptions(CLI::App& app, model::CheckOptions& options) {
    model::Limits& limits = options.limits;
    app.add_option("--max-states", limits.states, "Give up past this many states")
        ->check(CLI::Range(std::size_t{1}, model::Limits::mostStates))
        ->capture_default_str();
    app.add_option_function<std::size_t>(
           "--max-memory",
           [&limits](std::size_t mebibytes) { limits.memoryBytes = mebibytes << 20; },
           "Give up before using more MiB than this")
        ->check(CLI::Range(1, 1 << 30))
        ->default_str(std::to_string(limits.memoryBytes >> 20));
    app.add_option("--max-seconds", limits.seconds, "Give up on a scenario after this long")
        ->check(CLI::Range(0.0, 1e9));
    app.add_option("--jobs", options.jobs, "Threads to search with; the default is one a core")
        ->check(CLI::Range(1, 256));
    model::Reductions& reductions = options.reductions;
    app.add_flag_callback(
        "--no-symmetry", [&reductions] { reductions.symmetry = false; },
        "Tell workers apart, and tasks that are alike");
    app.add_flag_callback(
        "--no-partial-order", [&reductions] { reductions.partialOrder = false; },
        "Interleave even the actions that commute");
    app.add_flag_callback(
        "--no-reductions", [&reductions] { reductions = model::noReductions; },
        "Both of these: visit the states that TLC visits");
}

CLI::Option* addQueues(CLI::App& app, refinement::Queues& queues) {
    return addChoice(
        app, "--queues", queues,
        {{"atomic", refinement::Queues::atomic}, {"library", refinement::Queues::library}},
        "The model's queue (the default), or the library's, which the model cannot follow");
}

void addSaving(CLI::App& app, commands::Saving& saving) {
    addPathOption(app, "--save-to", saving.folder, "Where failures are saved")
        ->type_name("DIR")
        ->capture_default_str();
    app.add_flag_callback(
        "--no-save", [&saving] { saving.isOn = false; }, "Save no failures");
}

void addPort(CLI::App& app, stepping::PortOptions& port) {
    const std::string group = "For a port: --adapter NAME, or -- COMMAND... at the end";
    takeWordsAfterDashes(app, port.command);
    app.add_option("--adapter", port.adapter, "Step this built-in adapter's pool, in place of ours")
        ->transform(CLI::IsMember(conformance::builtInAdapters(), CLI::ignore_case))
        ->group(group);
    app.add_option("--deadline", port.deadline, "Seconds until an adapter counts as hung")
        ->capture_default_str()
        ->check(CLI::Range(1, 86'400))
        ->group(group);
    app.add_flag("--trace", port.trace, "Copy the protocol and the adapter's log to stderr")
        ->group(group);
}

}  // namespace tpe::cli
