#include "impl/engine/replay.hpp"

#include <algorithm>
#include <string>

namespace tpe::engine {
namespace {

// Stops where the schedule ends, if only time-outs are left: it was found with those turned off.
class FollowToDeadlock final : public Strategy {
public:
    explicit FollowToDeadlock(const SavedSchedule& saved) : saved_(saved), follow_(saved.moves) {}

    std::optional<Move> choose(const Scheduler& scheduler) override {
        const auto isProgress = [&](Move move) {
            return move.isOrdinary() || scheduler.operationOf(move.thread).isSleep;
        };
        const bool isAtEnd = !saved_.stepLimit && followed() == saved_.moves.size() &&
                             followed() == scheduler.outcome().schedule.size();
        if (isAtEnd && std::ranges::none_of(scheduler.moves(), isProgress)) {
            return std::nullopt;
        }
        return follow_.choose(scheduler);
    }

    [[nodiscard]] std::size_t followed() const { return follow_.followed(); }

private:
    const SavedSchedule& saved_;
    FollowSchedule follow_;
};

}  // namespace

std::optional<Move> FollowSchedule::choose(const Scheduler& scheduler) {
    if (followed_ == scheduler.outcome().schedule.size() && followed_ < schedule_.size() &&
        scheduler.isPossible(schedule_[followed_])) {
        return schedule_[followed_++];
    }
    return scheduler.plainestMove();
}

bool repeats(const Program& program, const Rules& rules, const Outcome& outcome,
             std::optional<Failure>& reason) {
    Scheduler scheduler(rules);
    FollowSchedule follow(outcome.schedule, outcome.patientSteps > 0);
    const Outcome& again = scheduler.execute(*program(), follow);
    if (again.failure && again.failure->kind == FailureKind::inconclusive) {
        reason = again.failure;
    }
    const bool endsAlike = again.failure && outcome.failure
                               ? again.failure->isSameAs(*outcome.failure)
                               : !again.failure && !outcome.failure;
    return endsAlike && again.fingerprint == outcome.fingerprint;
}

Outcome replay(Run& run, const SavedSchedule& saved) {
    Scheduler scheduler({.maxSteps = saved.stepLimit.value_or(longestSchedule)});
    FollowToDeadlock follow(saved);
    Outcome outcome = scheduler.execute(run, follow);
    if (!outcome.isOver) {
        outcome.failure = {FailureKind::deadlock};
        run.conclude(outcome.failure);
    }
    const bool reachedEnd = follow.followed() == saved.moves.size();
    const bool wentOn = outcome.schedule.size() > follow.followed();
    // A failure on the way is one, even if the schedule has moves left.
    const bool fits = wentOn ? reachedEnd && saved.stepLimit : reachedEnd || outcome.failure;
    if (!fits && !(outcome.failure && outcome.failure->kind == FailureKind::inconclusive)) {
        outcome.reachedStepLimit = false;
        outcome.failure = {FailureKind::inconclusive, 0,
                           "the program does not follow this schedule from step " +
                               std::to_string(follow.followed() + 1) +
                               " on: it has changed, or is not deterministic"};
    }
    return outcome;
}

Stretch stretchToTell(const SavedSchedule& saved) {
    constexpr std::size_t mostStepsRecorded = 5000;
    constexpr std::size_t stepsIntoEndlessRun = 300;
    const std::size_t length = saved.moves.size();
    return {length - std::min(length, mostStepsRecorded),
            length + (saved.stepLimit ? stepsIntoEndlessRun : 0)};
}

}  // namespace tpe::engine
