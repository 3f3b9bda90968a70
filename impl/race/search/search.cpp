#include "impl/race/search/search.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "impl/engine/explore.hpp"
#include "impl/engine/minimise.hpp"
#include "impl/engine/replay.hpp"
#include "impl/engine/segments.hpp"
#include "impl/race/calls/traps.hpp"
#include "impl/race/search/explain.hpp"
#include "impl/race/world/world.hpp"

namespace tpe::race {
namespace {

using engine::Ending;
using engine::FailureKind;

// A low limit finds a livelock soon. A run that gets somewhere is given the next.
constexpr std::array<std::uint64_t, 3> stepLimits{200'000, stepsThatOutlastRetries,
                                                  engine::longestSchedule};
// An exhaustive search varies the end of a run first, so a small sample finds most bugs sooner.
constexpr std::uint64_t firstSample = 200;
constexpr std::uint64_t longestRunSearched = 2000;
// A run of few steps can still compute for long.
constexpr double mostSecondsToMinimise = 10;

void applyModes(const Modes& modes) {
    world->modes = modes;
    world->sites.setSchedulingPoints(modes.schedulingPoints);
}

Finding findingOf(trace::Verdict verdict, std::string summary) {
    return {.result = {.subject = "", .verdict = verdict, .summary = std::move(summary)}};
}

class Searcher {
public:
    Searcher(Program& program, const Settings& settings)
        : program_(program),
          seed_(settings.seed),
          limit_(settings.schedules.value_or(settings.seconds ? unlimited : defaultSchedules)),
          seconds_(settings.seconds.value_or(settings.schedules ? std::numeric_limits<double>::max()
                                                                : defaultSeconds)),
          hardLimit_(hardTimeLimit(settings)) {}

    Finding search() {
        Finding finding = followPlan();
        finding.schedules = schedules_;
        return finding;
    }

private:
    static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

    Finding followPlan() {
        engine::Exploration last = explore(engine::Method::sample, firstSample);
        const Observations& seen = world->observations;
        if (last.ending == Ending::sampled && seen.allowsCompleteSearch &&
            seen.mostSteps <= longestRunSearched) {
            last = explore(engine::Method::exhaustive, std::min(limit_, defaultSchedules) / 5);
        }
        if (last.ending == Ending::complete && seen.allowsCompleteSearch) {
            return complete(last);
        }
        if (last.ending != Ending::failed && last.ending != Ending::notDeterministic) {
            last = explore(engine::Method::sample, limit_);
        }
        if (last.ending == Ending::notDeterministic) {
            return notDeterministic();
        }
        const bool isOutOfTime = last.ending == Ending::failed && isInconclusive(last, outOfTime);
        if (last.ending == Ending::failed && !(isOutOfTime && schedules_ > 0)) {
            return failed(last.outcome);
        }
        return findingOf(trace::Verdict::holds,
                         "no failure in a sample of " + std::to_string(schedules_) + " schedules");
    }

    static bool isInconclusive(const engine::Exploration& exploration, std::uintptr_t code) {
        const std::optional<engine::Failure>& failure = exploration.outcome.failure;
        return exploration.ending == Ending::failed &&
               failure->isSameAs({FailureKind::inconclusive, code});
    }

    // Up to a total of `limit` schedules. It starts anew whenever a run shows that the program
    // needs other modes or a higher limit.
    engine::Exploration explore(engine::Method method, std::uint64_t limit) {
        limit = std::min(limit, limit_);
        while (schedules_ < limit && (schedules_ == 0 || secondsSinceStart() < seconds_)) {
            engine::Exploration exploration = exploreOnce(method, limit - schedules_);
            const bool hasFailed = exploration.ending == Ending::failed;
            const bool isCounted =
                !hasFailed || exploration.outcome.failure->kind != FailureKind::inconclusive;
            schedules_ += exploration.schedules - (isCounted ? 0 : 1);
            if (isInconclusive(exploration, needsHurry)) {
                world->modes.isHurried = true;
            } else if (isInconclusive(exploration, needsMoreSteps) &&
                       stage_ + 1 < stepLimits.size()) {
                ++stage_;
            } else if (exploration.ending != Ending::stopped) {
                return exploration;
            }
            Modes modes = world->modes;
            modes.schedulingPoints.merge(world->observations.racyCode);
            world->observations.racyCode.clear();
            applyModes(modes);
        }
        return {.ending = Ending::sampled};
    }

    engine::Exploration exploreOnce(engine::Method method, std::uint64_t schedules) {
        const auto inspect = [&](engine::Run& run) {
            // A failure is confirmed and explained, whatever the time.
            const bool isOver = run.failure() != nullptr || !run.threads().empty();
            setTimeLimit(isOver ? std::nullopt : std::optional(hardLimit_));
        };
        const auto goesOn = [&] {
            return world->observations.racyCode.empty() && secondsSinceStart() < seconds_;
        };
        setTimeLimit(hardLimit_);
        seed_ = seed_ * 6364136223846793005 + 1442695040888963407;
        return engine::explore(
            starter(), {.method = method, .schedules = schedules, .seed = seed_, .rules = rules()},
            {inspect, goesOn});
    }

    [[nodiscard]] engine::Rules rules() const { return {.maxSteps = stepLimits[stage_]}; }

    engine::Program starter() {
        return [this] { return program_.start(rules().maxSteps); };
    }

    [[nodiscard]] static Finding complete(const engine::Exploration& exploration) {
        Finding finding =
            findingOf(trace::Verdict::holds,
                      "no failure in a complete search of " + std::to_string(exploration.searched) +
                          " schedules (no load buffering, 2+2W or stale compare-and-set; up to 1 "
                          "spurious event in each)");
        finding.isComplete = true;
        return finding;
    }

    static Finding notDeterministic() {
        return findingOf(trace::Verdict::inconclusive,
                         "the program did something else under the same schedule. Look for files "
                         "that outlive a run, other processes, and uninitialised variables");
    }

    Finding failed(const engine::Outcome& outcome) {
        if (outcome.failure->kind == FailureKind::inconclusive) {
            return findingOf(trace::Verdict::inconclusive, outcome.failure->message);
        }
        const double end = secondsSinceStart() + mostSecondsToMinimise;
        engine::SavedSchedule saved =
            minimise(starter(), rules(), outcome, [&] { return secondsSinceStart() > end; });
        saved.modes = wordsOf(world->modes);
        Finding finding = replay(program_, saved, /*mayRunTwice=*/true);
        if (finding.result.verdict != trace::Verdict::violated) {
            return notDeterministic();
        }
        finding.result.counterexamples[0].notes.push_back(
            {"Found", "in schedule " + std::to_string(schedules_)});
        return finding;
    }

    Program& program_;
    std::uint64_t seed_;
    std::uint64_t limit_;
    double seconds_;
    double hardLimit_;
    std::uint64_t schedules_ = 0;
    std::size_t stage_ = 0;
};

}  // namespace

double hardTimeLimit(const Settings& settings) {
    if (settings.seconds) {
        return *settings.seconds;
    }
    return settings.schedules || settings.replay ? std::numeric_limits<double>::max()
                                                 : 2 * defaultSeconds;
}

Finding search(Program& program, const Settings& settings) {
    return Searcher(program, settings).search();
}

Finding replay(Program& program, const engine::SavedSchedule& saved, bool mayRunTwice) {
    applyModes(modesOf(saved.modes));
    const std::uint64_t stepLimit = saved.stepLimit.value_or(engine::longestSchedule);
    std::uintptr_t watched = 0;
    if (mayRunTwice) {
        engine::replay(*program.start(stepLimit), saved);
        watched = world->evidence().address;
    }
    Recorder recorder(engine::stretchToTell(saved), watched);
    const engine::Outcome outcome = engine::replay(*program.start(stepLimit, &recorder), saved);
    Finding finding = outcome.failure
                          ? explain(outcome, recorder)
                          : findingOf(trace::Verdict::holds, "no failure under this schedule");
    finding.schedule = finding.failure ? toString(saved) : "";
    finding.schedules = 1;
    return finding;
}

Finding runPlainly(Program& program) {
    constexpr std::uint64_t stepLimit = 10 * engine::longestSchedule;
    Recorder recorder({}, 0);
    engine::FollowSegments plainest;
    engine::Scheduler scheduler({.maxSteps = stepLimit});
    return explain(scheduler.execute(*program.start(stepLimit, &recorder), plainest), recorder);
}

}  // namespace tpe::race
