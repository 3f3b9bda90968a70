#pragma once

// Options that several commands take.

#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <vector>

#include "model/pool/check.hpp"
#include "properties/conformance/stepping/connect.hpp"
#include "properties/pool/commands/explore_scenarios.hpp"

namespace tpe::cli {

// One of a few values, named in any letter case.
template <class Enum>
CLI::Option* addChoice(CLI::App& app, const char* flag, Enum& value,
                       const std::map<std::string, Enum>& choices, const char* help) {
    const auto choose = [&value, choices](const std::string& name) { value = choices.at(name); };
    return app.add_option_function<std::string>(flag, choose, help)
        ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

void addSemantics(CLI::App& app, model::Semantics& semantics);
// `ofParts` is for a command that takes every kind of scenario. It starts as all of theirs.
void addProperties(CLI::App& app, std::vector<model::Property>& properties,
                   std::vector<std::string_view>* ofParts = nullptr);
void addSearchOptions(CLI::App& app, model::CheckOptions& options);
CLI::Option* addQueues(CLI::App& app, refinement::Queues& queues);
void addSaving(CLI::App& app, commands::Saving& saving);
// --adapter NAME, or -- COMMAND...
void addPort(CLI::App& app, stepping::PortOptions& port);

}  // namespace tpe::cli
