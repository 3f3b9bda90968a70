#pragma once

// Running a schedule again.

#include <cstddef>
#include <optional>

#include "impl/engine/scheduler.hpp"

namespace tpe::engine {

// Makes the schedule's moves, fair or not, for as long as the program can. It then makes the
// plainest moves, so that no run is left half done.
class FollowSchedule final : public Strategy {
public:
    explicit FollowSchedule(const Schedule& schedule, bool isPatient = false)
        : schedule_(schedule), isPatient_(isPatient) {}

    std::optional<Move> choose(const Scheduler& scheduler) override;
    [[nodiscard]] bool isPatient() const override { return isPatient_; }

    // How many of the schedule's moves it made.
    [[nodiscard]] std::size_t followed() const { return followed_; }

private:
    const Schedule& schedule_;
    bool isPatient_;
    std::size_t followed_ = 0;
};

// Whether the program does the same again under the outcome's schedule. If it is inconclusive
// instead, `reason` says why.
bool repeats(const Program& program, const Rules& rules, const Outcome& outcome,
             std::optional<Failure>& reason);

// Its failure is inconclusive if the program does not follow the schedule to its end, and end
// there.
Outcome replay(Run& run, const SavedSchedule& saved);

// Steps, counted from 0, up to but not including `end`.
struct Stretch {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] bool holdsLastOf(std::size_t steps) const {
        return steps > first && steps <= end;
    }
};

// A long run is told from near its end; one that does not end, for a while after its schedule.
Stretch stretchToTell(const SavedSchedule& saved);

}  // namespace tpe::engine
