#include <fmt/core.h>
#include <sched.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>

#include "stress/bench/contender.hpp"
#include "stress/bench/report.hpp"

namespace tpe::bench {
namespace {

struct Settings {
    std::vector<std::string> workloads;
    int rounds = 9;
    int warmUps = 3;
    double scale = 1;
    std::string plot;
};

// Moves every thread of the process, oneTBB's included, to one core for a scope.
class OnOneCore {
public:
    OnOneCore() {
        sched_getaffinity(0, sizeof all_, &all_);
        cpu_set_t one{};
        CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
        allow(one);
    }
    ~OnOneCore() { allow(all_); }

private:
    static void allow(const cpu_set_t& cores) {
        for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
            sched_setaffinity(std::stoi(thread.path().filename()), sizeof cores, &cores);
        }
    }

    cpu_set_t all_{};
};

Row measure(const Workload& workload, std::vector<Contender> contenders, const Settings& settings) {
    std::optional<OnOneCore> pinned;
    if (workload.onOneCore) {
        pinned.emplace();
        contenders[1] = jdkContender();
    }
    Job job = workload.job;
    job.tasks = std::max<std::int64_t>(
        job.producers, std::llround(static_cast<double>(job.tasks) * settings.scale));
    // A size does not vary from round to round.
    const bool weighs = workload.figure == Figure::bytes;
    Row row{&workload, std::vector<std::vector<Sample>>(contenders.size())};
    for (int round = weighs ? 0 : -settings.warmUps; round < (weighs ? 1 : settings.rounds);
         ++round) {
        for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
            // Each round starts with another contender.
            const std::size_t index =
                (turn + static_cast<std::size_t>(std::max(round, 0))) % contenders.size();
            const std::optional<Sample> sample = contenders[index].measure(job);
            if (sample && round >= 0) {
                row.samples[index].push_back(*sample);
            }
        }
    }
    return row;
}

void run(const Settings& settings) {
    const std::vector<Contender> contenders{tpeContender(),  jdkContender(), mutexContender(),
                                            asioContender(), tbbContender(), moodycamelContender()};
    std::vector<std::string> names(contenders.size());
    std::ranges::transform(contenders, names.begin(), &Contender::name);
    fmt::print(
        "Medians of {} interleaved rounds, per task. A ratio is that pool's figure over tpe's, "
        "with its "
        "quartiles.\n\n{}\n",
        settings.rounds, tableHeader(names));
    std::vector<Row> rows;
    for (const Workload& workload : workloads()) {
        if (settings.workloads.empty() ||
            std::ranges::count(settings.workloads, workload.name) > 0) {
            fmt::print("{}\n",
                       tableLine(rows.emplace_back(measure(workload, contenders, settings))));
            std::fflush(stdout);
        }
    }
    if (!settings.plot.empty() && !(std::ofstream(settings.plot) << plotAsSvg(names, rows))) {
        throw std::runtime_error("cannot write " + settings.plot);
    }
}

}  // namespace
}  // namespace tpe::bench

int main(int argc, char** argv) {
    tpe::bench::Settings settings;
    std::vector<std::string> names;
    for (const tpe::bench::Workload& workload : tpe::bench::workloads()) {
        names.emplace_back(workload.name);
    }
    CLI::App app("Runs the same work on tpe, the JDK's pool and four C++ pools.", "tpe-bench");
    app.add_option("WORKLOAD", settings.workloads, "Only these")->check(CLI::IsMember(names));
    app.add_option("--rounds", settings.rounds, "Rounds that count")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--warm-ups", settings.warmUps, "Rounds before those")
        ->check(CLI::Range(0, 1000))
        ->capture_default_str();
    app.add_option("--scale", settings.scale, "Multiplies the number of tasks")
        ->check(CLI::Range(0.0, 10.0));
    app.add_option("--plot", settings.plot, "Also write an SVG plot")->type_name("FILE");
    app.footer("Example:\n  tpe-bench --rounds 21 empty round-trip");
    try {
        app.parse(argc, argv);
        tpe::bench::run(settings);
        return 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        fmt::print(stderr, "tpe-bench: {}\n", error.what());
        return 1;
    }
}
