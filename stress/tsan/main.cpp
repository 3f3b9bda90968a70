#include <algorithm>
#include <cstdio>

#include "model/scenario/read_file.hpp"
#include "model/scenario/scenario.hpp"
#include "stress/tsan/options.hpp"
#include "stress/tsan/stop.hpp"
#include "stress/tsan/totals.hpp"
#include "stress/tsan/verdict.hpp"
#include "stress/tsan/workloads/workloads.hpp"

namespace tpe::stress {
namespace {

struct Workload {
    std::string name;
    std::function<int(Round&)> runRound;
    bool isScenario = false;
    bool makesNoCall = false;
};

std::vector<Workload> builtInWorkloads() {
    const auto floodAgainst = [](RacingCalls racing) {
        return [racing](Round& round) { return floodPool(round, racing); };
    };
    return {
        {"flood", floodAgainst({})},
        {"shutdown", floodAgainst({.shutdown = true})},
        {"resizing", floodAgainst({.resizing = true})},
        {"cancellation", floodAgainst({.cancellation = true})},
        {"failures", floodAgainst({.failures = true})},
        {"timeouts", floodAgainst({.timeouts = true})},
        {"mixed", floodAgainst({true, true, true, true, true})},
        {"destruction", dropLastOwner},
        {"queues", passThroughQueue},
        {"futures", raceOnFutures},
        {"timers", runTimers},
        {"batches", invokeBatches},
        {"completions", collectCompletions},
        {"canary-race", raceOnPurpose},
        {"canary-hang", hangOnPurpose},
        {"canary-lost", loseTaskOnPurpose},
    };
}

std::vector<Workload> select(const Options& options) {
    const auto isNamed = [&](const std::string& name) {
        return std::count(options.workloads.begin(), options.workloads.end(), name) > 0;
    };
    const bool all = isNamed("all") || options.workloads.empty();
    std::vector<Workload> selected = builtInWorkloads();
    std::erase_if(selected, [&](const Workload& workload) {
        return !isNamed(workload.name) && (!all || workload.name.starts_with("canary"));
    });
    for (const std::string& file : options.scenarioFiles) {
        const model::Scenario scenario = model::readScenario(file, "tpe-stress");
        const auto runOnce = [scenario](Round& round) { return runScenario(round, scenario); };
        selected.push_back(
            {file, runOnce, true, std::ranges::all_of(scenario.threads, std::ranges::empty)});
    }
    if (selected.empty()) {
        throw model::BadInput("--workload none needs a scenario file");
    }
    return selected;
}

std::string quotedForShell(const std::string& text) {
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

// Returns how many tasks it accounted for.
int runRound(const Workload& workload, std::uint64_t seed, Watchdog& watchdog) {
    announceRound("--rounds 1 --seed " + std::to_string(seed) + " " +
                  (workload.isScenario ? "--workload none " + quotedForShell(workload.name)
                                       : "--workload " + workload.name));
    watchdog.startRound();
    Round round{seed, Random(seed), watchdog};
    try {
        return workload.runRound(round);
    } catch (const std::exception& failure) {
        fail(std::string("unexpected exception: ") + failure.what());
    }
}

Totals totalsFor(const std::vector<Workload>& workloads) {
    std::vector<std::string> names;
    for (const Workload& workload : workloads) {
        if (!workload.isScenario) {
            names.push_back(workload.name);
        }
    }
    return {names, workloads.size() - names.size()};
}

// Every workload gets the same number of rounds, and at least one, unless a signal comes.
void runRounds(const std::vector<Workload>& workloads, const Options& options, Totals& totals) {
    Watchdog watchdog(std::chrono::duration<double>(options.hangSeconds),
                      [&] { abandonRound(totals.summary()); });
    const SignalsBlocked leftToTheWatchdog;
    for (std::uint64_t roundsEach = 0; !stopFlag();) {
        for (std::size_t index = 0; index < workloads.size() && !stopFlag(); ++index) {
            totals.addRound(index, runRound(workloads[index], options.seed + roundsEach, watchdog));
        }
        ++roundsEach;
        if (options.rounds != 0 ? roundsEach == options.rounds
                                : totals.seconds() >= options.seconds) {
            return;
        }
    }
}

ExitStatus run(const Options& options) {
    const std::vector<Workload> workloads = select(options);
    Totals totals = totalsFor(workloads);
    runRounds(workloads, options, totals);
    printResult(totals.summary());
    const auto idle = std::ranges::find(workloads, true, &Workload::makesNoCall);
    if (idle != workloads.end()) {
        printResult(idle->name + ": nothing was checked, since the scenario makes no call\n");
        return ExitStatus::inconclusive;
    }
    return stopFlag() ? ExitStatus::inconclusive : ExitStatus::holds;
}

ExitStatus parseAndRun(int argc, char** argv) {
    std::vector<std::string> names{"all", "none"};
    for (const Workload& workload : builtInWorkloads()) {
        names.push_back(workload.name);
    }
    const std::variant<Options, ExitStatus> parsed = parseOptions(argc, argv, names);
    if (const auto* const status = std::get_if<ExitStatus>(&parsed)) {
        return *status;
    }
    stopOnSignals();
    model::stopReadsOn(&stopFlag());
    try {
        return run(std::get<Options>(parsed));
    } catch (const model::ReadStopped& stop) {
        std::fprintf(stderr, "tpe-stress: %s\n", stop.what());
        return ExitStatus::inconclusive;
    }
}

}  // namespace
}  // namespace tpe::stress

int main(int argc, char** argv) {
    using tpe::stress::parseAndRun;
    return tpe::stress::runCommand("tpe-stress", [&] { return parseAndRun(argc, argv); });
}
