#include "impl/sim/results.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "impl/engine/replay.hpp"
#include "impl/sim/body_run.hpp"
#include "impl/sim/trace_steps.hpp"
#include "impl/trace/page.hpp"
#include "impl/trace/steps.hpp"
#include "impl/trace/text.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {
namespace {

using engine::FailureKind;

// What a body asserts, it says with sim::require().
std::string nameOfKind(FailureKind kind) {
    return kind == FailureKind::assertion ? "requirement" : engine::nameOf(kind);
}

// The engine finds these, and has no words for them.
std::string describeHang(const engine::Outcome& outcome, World& world) {
    const std::string limit = std::to_string(outcome.schedule.size()) + " steps";
    if (outcome.failure->kind == FailureKind::livelock) {
        return "livelock: no end after " + limit;
    }
    if (outcome.reachedStepLimit) {
        return "deadlock: only timers go on, and after " + limit + " none has ended a wait";
    }
    const auto isInCycle = [&](int thread) {
        return engine::isInWaitCycle(world, world.threads(), thread);
    };
    return std::ranges::any_of(world.liveThreads(), isInCycle)
               ? "deadlock: threads wait for each other"
               : "deadlock: no thread can go on";
}

trace::Counterexample counterexampleOf(const engine::Outcome& outcome, World& world,
                                       const Recorder& recorder) {
    const engine::Failure& failure = *outcome.failure;
    trace::Counterexample found{.name = nameOfKind(failure.kind),
                                .headline = failure.message,
                                .introduction = "A run that shows it:",
                                .omittedSteps = recorder.firstStep(),
                                .steps = stepsOf(recorder)};
    trace::omitEarlySteps(found);
    if (failure.kind == FailureKind::deadlock || failure.kind == FailureKind::livelock) {
        found.headline = describeHang(outcome, world) +
                         (failure.message.empty() ? "" : ", after an " + failure.message);
        found.conclusion = outcome.reachedStepLimit ? "And so on. At the limit:" : "Now:";
        found.finalState = stateOf(world, recorder);
    }
    return found;
}

}  // namespace

sim::Result ResultAccess::make(sim::Verdict verdict, std::uint64_t schedules, trace::Result data) {
    sim::Result result;
    result.verdict_ = verdict;
    result.schedulesRun_ = schedules;
    describe(result, std::move(data));
    return result;
}

void ResultAccess::describe(sim::Result& result, trace::Result data) {
    result.report_ = data.counterexamples.empty() ? data.summary : textOf(data.counterexamples[0]);
    result.report_.erase(result.report_.find_last_not_of('\n') + 1);
    result.data_ = std::make_shared<trace::Report>(
        trace::Report{.title = "tpe::sim", .results = {std::move(data)}});
}

sim::Result ResultAccess::withBlindSpots(sim::Result result) {
    const Sight sight = widestSight();
    if (sight == Sight::memory) {
        return result;
    }
    const std::string unseen =
        std::string(
            "std::atomic, the counts of shared_ptr, stop tokens, variables that are no "
            "tpe::Plain") +
        (sight == Sight::calls
             ? ". The program is compiled without -fsanitize=thread, or has an allocator of its own"
             : ", std:: locks, waits and threads, static initialisation, thread_local. The "
               "simulator is built without the hooks");
    trace::Result data = result.data_->results.front();
    if (data.counterexamples.empty()) {
        data.summary += "\nNot seen: " + unseen;
    } else {
        data.counterexamples.front().notes.push_back({"Not seen", unseen});
    }
    describe(result, std::move(data));
    return result;
}

sim::Result ResultAccess::holds(std::uint64_t schedules, std::string summary, bool complete) {
    sim::Result result = make(sim::Verdict::holds, schedules,
                              {"The body", trace::Verdict::holds, std::move(summary)});
    result.complete_ = complete;
    return result;
}

sim::Result ResultAccess::inconclusive(std::uint64_t schedules, const std::string& cause) {
    return make(sim::Verdict::inconclusive, schedules,
                {"The body", trace::Verdict::inconclusive, "inconclusive: " + cause});
}

sim::Result ResultAccess::violated(std::uint64_t schedules, trace::Counterexample counterexample,
                                   std::string schedule) {
    trace::Result data{"The body", trace::Verdict::violated, counterexample.name};
    data.counterexamples.push_back(std::move(counterexample));
    sim::Result result = make(sim::Verdict::violated, schedules, std::move(data));
    result.schedule_ = std::move(schedule);
    return result;
}

sim::Result explain(const engine::SavedSchedule& saved, const std::function<void()>& body,
                    std::optional<std::uint64_t> foundIn) {
    Modes modes;
    for (const std::string& word : saved.modes) {
        modes.addWord(word);
    }
    if (modes.sight > widestSight()) {
        return ResultAccess::inconclusive(0,
                                          "the schedule has steps that this program does not show");
    }
    Recorder recorder(engine::stretchToTell(saved));
    BodyRun run(body, modes, &recorder);
    const engine::Outcome outcome = engine::replay(run, saved);
    const std::uint64_t schedules = foundIn.value_or(1);
    if (!outcome.failure) {
        return ResultAccess::holds(schedules, "no failure under this schedule");
    }
    if (outcome.failure->kind == FailureKind::inconclusive) {
        return ResultAccess::inconclusive(schedules, outcome.failure->message);
    }
    trace::Counterexample counterexample = counterexampleOf(outcome, run, recorder);
    const std::string schedule = toString(saved);
    if (foundIn) {
        counterexample.notes.push_back({"Found", "in schedule " + std::to_string(*foundIn)});
    }
    counterexample.notes.push_back({"Repeat", "tpe::sim::replay(\"" + schedule + "\", body)"});
    return ResultAccess::violated(schedules, std::move(counterexample), schedule);
}

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe

std::string tpe::sim::Result::page() const {
    return trace::pageOf(*data_);
}

void tpe::sim::Result::writePage(const std::string& path) const {
    std::ofstream file(path);
    file << page();
    file.close();
    if (!file) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + path);
    }
}
