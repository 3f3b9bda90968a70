#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <map>
#include <string>

#include "properties/command/command.hpp"

namespace tpe::command {
namespace {

struct Command {
    const char* summary;
    Action (*declare)(CLI::App&);
};

std::map<std::string, Command>& commands() {
    static std::map<std::string, Command> byName;
    return byName;
}

ExitStatus run(int argc, char** argv) {
    CLI::App app("Checks Java's ThreadPoolExecutor: its model, its C++ port, and yours.", "tpe");
    app.set_version_flag("--version", "tpe " TPE_VERSION);
    app.footer("Exit status: 0 holds, 1 violated or differs, 2 bad input, 3 inconclusive.");
    app.require_subcommand(0, 1);

    std::map<std::string, Action> actions;
    for (const auto& [name, command] : commands()) {
        actions[name] = command.declare(*app.add_subcommand(name, command.summary));
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::holds : ExitStatus::badInput;
    }
    if (app.get_subcommands().empty()) {
        fmt::print(stderr, "{}", app.help());
        return ExitStatus::badInput;
    }
    return actions.at(app.get_subcommands().front()->get_name())();
}

}  // namespace

ExitStatus worseOf(ExitStatus first, ExitStatus second) {
    for (auto status : {ExitStatus::badInput, ExitStatus::violated, ExitStatus::inconclusive}) {
        if (first == status || second == status) {
            return status;
        }
    }
    return ExitStatus::holds;
}

bool registerCommand(const char* name, const char* summary, Action (*declare)(CLI::App&)) {
    return commands().emplace(name, Command{summary, declare}).second;
}

}  // namespace tpe::command

int main(int argc, char** argv) {
    try {
        return static_cast<int>(tpe::command::run(argc, argv));
    } catch (const std::exception& error) {
        fmt::print(stderr, "tpe: {}\n", error.what());
        return static_cast<int>(tpe::command::ExitStatus::badInput);
    }
}
