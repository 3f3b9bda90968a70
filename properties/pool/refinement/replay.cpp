#include "properties/pool/refinement/replay.hpp"

#include <algorithm>
#include <memory>

#include "impl/engine/minimise.hpp"
#include "properties/pool/refinement/checked_run.hpp"

namespace tpe::refinement {

Result runSegments(const Setup& setup, const model::Model& model,
                   const std::vector<Segment>& segments) {
    const std::unique_ptr<CheckedRun> run = startRun(setup, model);
    followSegments(*run, segments);
    return run->result();
}

Schedule shrinkSchedule(const Subject& subject, const Schedule& failing, const Violation& violation,
                        const std::function<bool()>& mustStop) {
    // A port's step takes a hundred times as long as ours.
    constexpr std::size_t mostStepsOfAPort = 50'000;
    std::size_t steps = 0;
    const auto start = [&] { return subject.start(); };
    const auto stillFails = [&](engine::Run& run, const engine::Outcome& outcome) {
        steps += outcome.schedule.size();
        return static_cast<JudgedRun&>(run).result().repeats(violation);
    };
    return engine::shrink(start, {}, {.schedule = failing}, stillFails, [&] {
        return mustStop() || (subject.port() != nullptr && steps > mostStepsOfAPort);
    });
}

Result replay(const Subject& subject, const Schedule& schedule) {
    const std::unique_ptr<JudgedRun> started = subject.start();
    JudgedRun& run = *started;
    run.recordTrace();
    for (const Move move : schedule) {
        if (std::ranges::find(run.moves(), move) == run.moves().end()) {
            Result result = run.result();
            result.limitReached =
                std::string(subject.setup() != nullptr ? "the pool" : "the code") +
                " no longer follows this schedule, from step " +
                std::to_string(result.schedule.size() + 1) + " on";
            return result;
        }
        run.step(move);
    }
    Result result = run.result();
    if (result.violations.empty() && !run.moves().empty()) {
        result.limitReached = "the schedule ends before the run does";
    }
    return result;
}

}  // namespace tpe::refinement
