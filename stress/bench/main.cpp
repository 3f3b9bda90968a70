#include "stress/bench/contender.hpp"
#include "stress/bench/plot_file.hpp"
#include "stress/bench/report.hpp"
#include "stress/command/options.hpp"
#include "stress/command/output.hpp"

namespace tpe::bench {
namespace {

using stress::ExitStatus;
using stress::printResult;

struct Settings {
    std::vector<std::string> workloads;
    std::vector<std::string> peers;
    Effort effort;
    bool json = false;
    std::string plot;
};

std::vector<Contender> allContenders() {
    return {tpeContender(), jdkContender(),        mutexContender(),      asioContender(),
            tbbContender(), moodycamelContender(), boostThreadContender()};
}

std::vector<std::string> namesOf(const std::vector<Contender>& contenders) {
    std::vector<std::string> names(contenders.size());
    std::ranges::transform(contenders, names.begin(), &Contender::name);
    return names;
}

// To choose nothing is to choose all.
bool isChosen(const std::vector<std::string>& choice, std::string_view name) {
    return choice.empty() || std::ranges::count(choice, name) > 0;
}

void run(const Settings& settings) {
    std::vector<Contender> contenders = allContenders();
    std::erase_if(contenders, [&](const Contender& contender) {
        return contender.name != "tpe" && !isChosen(settings.peers, contender.name);
    });
    const std::vector<std::string> names = namesOf(contenders);
    if (!settings.json) {
        printResult(
            "Figures are per task. A ratio is that pool's figure over tpe's, with its quartiles: "
            "above 1×, tpe wins.\n\n" +
            tableHeader(names) + '\n');
    }
    std::vector<Row> rows;
    for (const Workload& workload : workloads()) {
        if (isChosen(settings.workloads, workload.name)) {
            rows.push_back(measureRow(workload, contenders, settings.effort, rows));
            printResult(settings.json ? jsonLines(names, rows.back())
                                      : tableLine(rows.back()) + '\n');
        }
    }
    if (!settings.plot.empty()) {
        writePlot(settings.plot, plotAsSvg(names, rows));
    }
}

void declareOptions(CLI::App& app, Settings& settings) {
    std::vector<std::string> names;
    for (const Workload& workload : workloads()) {
        names.emplace_back(workload.name);
    }
    const auto checkName = [names](const std::string& path) -> std::string {
        const bool isForgotten = path.empty() || std::ranges::count(names, path) > 0;
        return isForgotten ? "expected a file, not nothing or the name of a workload" : "";
    };
    app.add_option("WORKLOAD", settings.workloads, "Only these rows")
        ->transform(CLI::IsMember(names, CLI::ignore_case));
    app.add_option("--peers", settings.peers, "Only these beside tpe, with commas between them")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform(CLI::IsMember(namesOf(allContenders()), CLI::ignore_case));
    stress::addNumber(app, "--rounds", settings.effort.rounds, 1, 1000, "Rounds that count");
    stress::addNumber(app, "--warm-ups", settings.effort.warmUps, 0, 1000, "Rounds before those");
    stress::addNumber(app, "--scale", settings.effort.scale, 1e-6, 10,
                      "Multiplies the number of tasks");
    app.add_flag("--json", settings.json,
                 "Print a line of JSON for each row and pool, and no table");
    app.add_option("--plot", settings.plot, "Also write an SVG plot")
        ->type_name("FILE")
        ->check(checkName);
    app.footer("Example:\n  tpe-bench --peers jdk,asio empty round-trip");
}

ExitStatus parseAndRun(int argc, char** argv) {
    CLI::App app("Runs the same work on tpe, the JDK's pool and five C++ pools.", "tpe-bench");
    Settings settings;
    declareOptions(app, settings);
    try {
        app.parse(argc, argv);
        if (!settings.plot.empty()) {
            checkPlotPath(settings.plot);
        }
        run(settings);
        return ExitStatus::holds;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitStatus::holds : ExitStatus::badInput;
    } catch (const WrongResult& error) {
        std::fprintf(stderr, "tpe-bench: %s\n", error.what());
        return ExitStatus::violated;
    }
}

}  // namespace
}  // namespace tpe::bench

int main(int argc, char** argv) {
    return tpe::stress::runCommand("tpe-bench",
                                   [&] { return tpe::bench::parseAndRun(argc, argv); });
}
