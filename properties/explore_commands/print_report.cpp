#include "properties/explore_commands/print_report.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "model/scenario/json_file.hpp"
#include "properties/exploration/failure_file.hpp"
#include "properties/simulation/playback.hpp"

namespace tpe::command {
namespace {

using exploration::Failure;
using exploration::Report;

ExitStatus statusOf(model::Verdict verdict) {
    if (verdict == model::Verdict::holds) {
        return ExitStatus::holds;
    }
    return verdict == model::Verdict::violated ? ExitStatus::violated : ExitStatus::inconclusive;
}

std::string jsonList(const std::vector<std::string>& texts) {
    std::vector<std::string> quoted(texts.size());
    std::ranges::transform(texts, quoted.begin(), model::jsonString);
    return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string shellWord(const std::string& text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
    if (text.find_first_not_of(plain) == std::string::npos) {
        return text;
    }
    std::string word = "'";
    for (const char character : text) {
        word += character == '\'' ? "'\\''" : std::string(1, character);
    }
    return word + "'";
}

void printFailure(const Failure& failure, const Report& report) {
    const simulation::Result result = simulation::replay(failure.setup, failure.schedule);
    fmt::print("\n");
    printStory(result);
    if (failure.violation == exploration::takesEveryEdge) {
        fmt::print("{}\n", report.edgeNotTaken);
    }
    for (const simulation::Violation& violation : result.violations) {
        if (violation.name == failure.violation) {
            printViolation(violation);
        }
    }
}

// The path, or nothing. A failure to save must not hide the finding.
std::optional<std::string> trySave(const Failure& failure, const Summary& summary,
                                   const Output& output) {
    if (!output.save || failure.violation == exploration::takesEveryEdge) {
        return std::nullopt;
    }
    const std::string name = fmt::format("{}.{}.{}.failure.json", summary.stem,
                                         nameOf(summary.semantics), failure.violation);
    const std::string path = std::filesystem::path(output.directory) / name;
    try {
        std::filesystem::create_directories(output.directory);
        save(failure, path);
        return path;
    } catch (const std::runtime_error& error) {
        fmt::print(stderr, "tpe: {}\n", error.what());
        return std::nullopt;
    }
}

void printJson(const Report& report, const Summary& summary, const Output& output) {
    std::vector<std::string> saved;
    for (const Failure& failure : report.failures) {
        if (const auto path = trySave(failure, summary, output)) {
            saved.push_back(*path);
        }
    }
    fmt::print(R"({{"scenario": {}, "semantics": "{}", "verdict": "{}", "violated": {}, )"
               R"("states": {}, "schedules": {}, "steps": {}, {}, "seconds": {:.3f}, )"
               R"("limit": {}, "saved": {}}})"
               "\n",
               model::jsonString(summary.subject), nameOf(summary.semantics),
               nameOf(report.verdict()), jsonList(report.violated()), report.states,
               report.schedules, report.steps, summary.fields, summary.seconds,
               report.limitReached.empty() ? "null" : model::jsonString(report.limitReached),
               jsonList(saved));
}

void printText(const Report& report, const Summary& summary, const Output& output) {
    fmt::print("{}: {} under {} ({}; {:.2f} s)\n", summary.subject, nameOf(report.verdict()),
               nameOf(summary.semantics), summary.extent, summary.seconds);
    if (!report.limitReached.empty()) {
        fmt::print("It met {}.\n", report.limitReached);
    }
    for (const Failure& failure : report.failures) {
        if (summary.showsScenario) {
            fmt::print("\nShrunk to this scenario:\n{}", toJson(failure.setup.scenario));
        }
        printFailure(failure, report);
        if (const auto path = trySave(failure, summary, output)) {
            fmt::print("Repeat it with: tpe replay {}\n", shellWord(*path));
        }
    }
}

}  // namespace

void printStory(const simulation::Result& result) {
    std::size_t number = 0;
    for (const std::string& line : result.story) {
        fmt::print("{:4}. {}\n", ++number, line);
    }
}

void printViolation(const simulation::Violation& violation) {
    fmt::print("{} is violated: {}\n", violation.name, violation.explanation);
}

ExitStatus print(const Report& report, const Summary& summary, const Output& output) {
    if (output.json) {
        printJson(report, summary, output);
    } else {
        printText(report, summary, output);
    }
    std::fflush(stdout);
    return statusOf(report.verdict());
}

}  // namespace tpe::command
