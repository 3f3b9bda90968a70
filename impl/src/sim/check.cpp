#include <optional>
#include <stdexcept>

#include "sim/describe.hpp"
#include "sim/sampler.hpp"
#include "sim/schedule.hpp"
#include "sim/world.hpp"
#include "tpe/sim.hpp"

namespace tpe::sim {
namespace {

using detail::Move;
using detail::Schedule;
using detail::World;

std::string deadlockIn(const World& world) {
    return "deadlock: no thread can go on" + describeLiveThreads(world);
}

std::string noEndOf(const World& world, std::size_t steps) {
    return "no end after " + std::to_string(steps) + " steps" + describeLiveThreads(world);
}

// What went wrong, if anything did.
std::optional<std::string> sample(const std::function<void()>& body, const Options& options,
                                  detail::Sampler& sampler, Schedule& schedule) {
    World world;
    world.spawn([&body] { body(); });
    sampler.beginRun();
    schedule.clear();
    std::vector<Move> moves;
    while (!world.allHaveEnded() && !world.failure()) {
        world.listMoves(options.timeouts, moves);
        if (moves.empty()) {
            return deadlockIn(world);
        }
        if (schedule.size() >= options.maxSteps) {
            return noEndOf(world, schedule.size());
        }
        schedule.push_back(sampler.pick(moves));
        world.make(schedule.back());
    }
    return world.failure();
}

std::optional<std::string> follow(const Schedule& schedule, const std::function<void()>& body) {
    World world;
    world.spawn([&body] { body(); });
    for (std::size_t step = 0; step < schedule.size() && !world.failure(); ++step) {
        if (!world.allows(schedule[step])) {
            return "the program does not follow this schedule from step " +
                   std::to_string(step + 1) + " on: it has changed, or is not deterministic";
        }
        world.make(schedule[step]);
    }
    if (world.allHaveEnded() || world.failure()) {
        return world.failure();
    }
    std::vector<Move> moves;
    world.listMoves(Timeouts::never, moves);
    return moves.empty() ? deadlockIn(world) : noEndOf(world, schedule.size());
}

Result failed(std::uint64_t schedulesRun, const std::string& failure, const Schedule& schedule) {
    const std::string text = toString(schedule);
    return {false, schedulesRun, failure + "\nreplay with tpe::sim::replay(\"" + text + "\", body)",
            text};
}

}  // namespace

Result check(const std::function<void()>& body, const Options& options) {
    if (options.schedules == 0) {
        detail::throwBadArgument("schedules", "0", "must be positive");
    }
    detail::Sampler sampler(options.strategy, options.seed);
    Schedule schedule;
    for (std::uint64_t run = 1; run <= options.schedules; ++run) {
        if (const auto failure = sample(body, options, sampler, schedule)) {
            return failed(run, "schedule " + std::to_string(run) + " failed: " + *failure,
                          schedule);
        }
    }
    return {true, options.schedules,
            "no failure in a sample of " + std::to_string(options.schedules) + " schedules", ""};
}

Result replay(std::string_view schedule, const std::function<void()>& body) {
    const Schedule moves = detail::parseSchedule(schedule);
    if (const auto failure = follow(moves, body)) {
        return failed(1, *failure, moves);
    }
    return {true, 1, "no failure under this schedule", ""};
}

void require(bool condition, std::string_view claim, std::source_location where) {
    if (condition) {
        return;
    }
    const std::string failure =
        "requirement at " + detail::describe(where) + " does not hold: " + std::string(claim);
    if (detail::platform::currentThreadNumber() == detail::platform::outsideThread) {
        throw std::logic_error(failure);
    }
    World::current()->abandon(failure);
}

}  // namespace tpe::sim
