#include "properties/simulation/turns.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "properties/simulation/run.hpp"

namespace tpe::simulation {
namespace {

bool isPossible(const Run& run, Move move) {
    return std::ranges::find(run.moves(), move) != run.moves().end();
}

// A wait runs out only where the turn asks for that.
std::optional<Move> nearestTo(Move wanted, const Run& run) {
    if (isPossible(run, wanted)) {
        return wanted;
    }
    const auto found = std::ranges::find_if(run.moves(), [&](Move move) {
        return move.thread == wanted.thread && move.option != platform::expire;
    });
    return found != run.moves().end() ? std::optional(*found) : std::nullopt;
}

void runToRest(Run& run) {
    for (int thread = 0; !run.moves().empty();) {
        const auto waking = std::ranges::find_if(
            run.moves(), [](Move move) { return move.option != platform::expire; });
        const Move other = waking != run.moves().end() ? *waking : run.moves().front();
        const Move move = nearestTo({thread}, run).value_or(other);
        thread = move.thread;
        run.make(move);
    }
}

std::vector<Turn> turnsOf(const Schedule& schedule) {
    std::vector<Turn> turns;
    for (const Move move : schedule) {
        if (turns.empty() || Move{turns.back().thread, turns.back().option} != move) {
            turns.push_back({move.thread, 0, move.option});
        }
        ++turns.back().moves;
    }
    return turns;
}

bool isSimpler(const Schedule& candidate, const Schedule& best) {
    return std::pair(turnsOf(candidate).size(), candidate.size()) <
           std::pair(turnsOf(best).size(), best.size());
}

// The schedules that are one simplification away: cut off at a turn, or without it, or with it
// going on until its thread blocks.
std::vector<std::vector<Turn>> simplificationsAt(const std::vector<Turn>& turns,
                                                 std::size_t index) {
    const auto offset = static_cast<std::ptrdiff_t>(index);
    std::vector<std::vector<Turn>> variants(3, turns);
    variants[0].resize(index);
    variants[1].erase(variants[1].begin() + offset);
    variants[2][index].moves = std::numeric_limits<int>::max();
    return variants;
}

}  // namespace

Result play(const Setup& setup, const model::Model& model, const std::vector<Turn>& turns) {
    Run run(setup, model);
    for (const Turn& turn : turns) {
        const Move wanted{turn.thread % run.world().threadCount(), turn.option};
        for (int made = 0; made < turn.moves; ++made) {
            const std::optional<Move> move = nearestTo(wanted, run);
            if (!move) {
                break;
            }
            run.make(*move);
        }
    }
    runToRest(run);
    return run.result();
}

Result shrinkSchedule(const Setup& setup, const model::Model& model, const Result& failing,
                      std::string_view violation) {
    constexpr int mostAttempts = 3000;
    Result best = failing;
    std::vector<Turn> turns = turnsOf(best.schedule);
    int attempts = 0;
    for (std::size_t index = 0; index < turns.size() && attempts < mostAttempts;) {
        bool improved = false;
        for (const std::vector<Turn>& variant : simplificationsAt(turns, index)) {
            ++attempts;
            Result result = play(setup, model, variant);
            if (result.violates(violation) && isSimpler(result.schedule, best.schedule)) {
                best = std::move(result);
                improved = true;
            }
        }
        turns = turnsOf(best.schedule);
        index = improved ? 0 : index + 1;
    }
    return best;
}

Result replay(const Setup& setup, const Schedule& schedule) {
    const model::Model model(setup.scenario, setup.semantics);
    Run run(setup, model);
    run.narrate();
    for (const Move move : schedule) {
        if (!isPossible(run, move)) {
            Result result = run.result();
            result.limitReached = "the pool no longer follows this schedule, from step " +
                                  std::to_string(result.schedule.size() + 1) + " on";
            return result;
        }
        run.make(move);
    }
    Result result = run.result();
    if (result.violations.empty() && !run.moves().empty()) {
        result.limitReached = "the schedule ends before the run does";
    }
    return result;
}

}  // namespace tpe::simulation
