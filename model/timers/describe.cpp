#include "model/timers/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/pool/describe.hpp"

namespace tpe::model::timers {
namespace {

using Phrases = std::vector<std::string>;

std::string joined(Phrases phrases, std::string_view separator) {
    std::erase(phrases, "");
    return fmt::format("{}", fmt::join(phrases, separator));
}

std::string timerText(const Model& model, const State& state, int timer) {
    const FutureState future = state.timers[timer].future;
    if (const Fate fate = state.pool.fate[timer]; fate != Fate::pending) {
        return std::string(model::nameOf(fate));
    }
    if (future != FutureState::pending || model.isScheduled(state, timer)) {
        return std::string(nameOf(future));
    }
    return model.pool().isSubmitted(state.pool, timer) ? "being scheduled" : "not scheduled";
}

std::string threadText(const Model& model, const State& state, int thread) {
    const Thread& inPool = state.pool.threads[thread];
    const Frame& frame = state.frames[thread];
    const int slot = model.pool().slotOfThread(thread);
    if (inPool.pc == model::Action::None) {
        return slot < 0 ? "done" : "not started";
    }
    std::string place = fmt::format(
        "at {}", frame.pc == Action::Inherited ? model::nameOf(inPool.pc) : nameOf(frame.pc));
    if (slot < 0) {
        place += " in " + toString(*model.callOf(state, thread), model.scenario());
    }
    const int timer = frame.timer != none ? frame.timer : inPool.task;
    return joined({place, slot >= 0 && state.pool.interrupted.contains(slot) ? "interrupted" : "",
                   inPool.timed ? "with a time-out" : "",
                   slot >= 0 && timer != none ? "holding " + model.timer(timer).name : "",
                   state.pool.mainLock == thread ? "owning mainLock" : ""},
                  ", ");
}

// The pool's words, less those on the end of a call, which it knows only by its stand-in.
std::string poolEffect(const Model& model, const State& from, const Step& step) {
    model::Step inPool = step.inPool();
    inPool.next.threads[step.thread].call = from.pool.threads[step.thread].call;
    return effectOf(model.pool(), from.pool, inPool);
}

std::string accessText(const Model& model, const State& from, const Step& step) {
    const int timer = from.frames[step.thread].timer;
    switch (step.touch) {
        case Touch::tick:
            return fmt::format("time = {}", step.next.now);
        case Touch::readClock:
            return fmt::format("sees time {}", from.now);
        case Touch::loadPolicy:
            return fmt::format("sees {} {}", nameOf(step.policy), from.policies[step.policy]);
        case Touch::storePolicy:
            return fmt::format("{} = {}", nameOf(step.policy), step.next.policies[step.policy]);
        case Touch::future:
            if (timer == none || from.timers[timer].future != step.next.timers[timer].future) {
                return "";
            }
            return fmt::format("sees {} {}", model.timer(timer).name,
                               timerText(model, from, timer));
        default:
            break;
    }
    switch (step.action) {
        case Action::RunBeginTask:
            return model.timer(timer).name + " begins";
        case Action::OnShutdownSweep:
        case Action::PurgeTimers:
            return step.next.pool.queue == from.pool.queue
                       ? "takes out nothing"
                       : "leaves queue " + queueText(model, step.next);
        default:
            return poolEffect(model, from, step);
    }
}

std::string effectText(const Model& model, const State& from, const Step& step) {
    Phrases phrases{accessText(model, from, step)};
    for (int timer = 0; timer < model.timerCount(); ++timer) {
        const Timer& before = from.timers[timer];
        const Timer& after = step.next.timers[timer];
        const std::string& name = model.timer(timer).name;
        if (after.future != before.future) {
            phrases.push_back(fmt::format("{}'s future = {}", name, nameOf(after.future)));
        }
        if (after.time != before.time) {
            phrases.push_back(fmt::format("{} is due at {}", name, after.time));
        }
    }
    const Call* const call = model.callOf(from, step.thread);
    if (call != model.callOf(step.next, step.thread)) {
        phrases.push_back(toString(*call, model.scenario()) + " ends");
    }
    return joined(phrases, "; ");
}

trace::Values variablesOf(const Model& model, const State& state) {
    return {{"time", fmt::to_string(state.now)},
            {"run state", std::string(model::nameOf(state.pool.ctl.runState))},
            {"worker count", fmt::to_string(state.pool.ctl.workerCount)},
            {"core", fmt::to_string(state.pool.core)},
            {"queue", queueText(model, state)}};
}

trace::Values timerValues(const Model& model, const State& state) {
    trace::Values values;
    for (int timer = 0; timer < model.timerCount(); ++timer) {
        values.push_back({"timer " + model.timer(timer).name, timerText(model, state, timer)});
    }
    return values;
}

}  // namespace

std::string_view nameOf(FutureState state) {
    constexpr auto names =
        std::to_array<std::string_view>({"pending", "succeeded", "failed", "cancelled"});
    return names.at(static_cast<std::size_t>(state));
}

std::string queueText(const Model& model, const State& state) {
    Phrases entries;
    for (const int timer : state.pool.queue) {
        entries.push_back(
            fmt::format("{} at {}", model.timer(timer).name, state.timers[timer].time));
    }
    return '[' + joined(entries, ", ") + ']';
}

trace::State stateOf(const Model& model, const State& state) {
    trace::State described{variablesOf(model, state), timerValues(model, state)};
    Phrases policies;
    for (int index = 0; index < policyCount; ++index) {
        policies.emplace_back(state.policies.isOn[index] ? nameOf(static_cast<Policy>(index)) : "");
    }
    const std::string thoseOn = joined(policies, ", ");
    described.actors.push_back({"policies", thoseOn.empty() ? "all off" : thoseOn});
    for (int thread = 0; thread < model.pool().threadCount(state.pool); ++thread) {
        const int slot = model.pool().slotOfThread(thread);
        if (slot < 0 || state.pool.slotsInUse.contains(slot)) {
            described.actors.push_back(
                {threadName(model.pool(), thread), threadText(model, state, thread)});
        }
    }
    return described;
}

trace::Step traceOf(const Model& model, const State& from, const Step& step) {
    trace::Step traced{
        .thread = step.thread == clockThread ? "clock" : threadName(model.pool(), step.thread),
        .action = std::string(step.action == Action::Inherited ? model::nameOf(step.inherited)
                                                               : nameOf(step.action)),
        .effect = effectText(model, from, step),
        .values = variablesOf(model, step.next)};
    std::ranges::copy(timerValues(model, step.next), std::back_inserter(traced.values));
    return traced;
}

}  // namespace tpe::model::timers
