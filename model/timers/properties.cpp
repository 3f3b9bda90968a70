#include "model/timers/properties.hpp"

#include <algorithm>
#include <array>

#include "model/pool/properties.hpp"

namespace tpe::model::timers {
namespace {

using Condition = bool (*)(const Model&, const State&);

template <class Predicate>
bool anyTimer(const Model& model, const Predicate& matches) {
    for (int timer = 0; timer < model.timerCount(); ++timer) {
        if (matches(timer)) {
            return true;
        }
    }
    return false;
}

int runnersOf(int timer, const Model& model, const State& state) {
    int runners = 0;
    for (int thread = 0; thread < model.pool().threadCount(state.pool); ++thread) {
        const Frame& frame = state.frames[thread];
        const bool runs = frame.pc == Action::RunBeginTask || frame.pc == Action::RunEndTask;
        runners += runs && frame.timer == timer ? 1 : 0;
    }
    return runners;
}

template <class Predicate>
bool makesACall(const Model& model, const Predicate& matches) {
    return std::ranges::any_of(model.scenario().threads, [&](const std::vector<Call>& calls) {
        return std::ranges::any_of(calls, matches);
    });
}

bool isAlwaysOn(Policy policy, const Model& model) {
    const auto turnsItOff = [policy](const Call& call) {
        return call.kind == CallKind::setPolicy && call.policy == policy && !call.value;
    };
    return model.scenario().policies[policy] && !makesACall(model, turnsItOff);
}

Policy shutdownPolicyOf(int timer, const Model& model) {
    return model.timer(timer).isPeriodic() ? Policy::continuePeriodic : Policy::executeDelayed;
}

bool isPending(int timer, const State& state) {
    return state.timers[timer].future == FutureState::pending;
}

bool queuesACancelledTimer(const State& state) {
    return std::ranges::any_of(state.pool.queue, [&](int timer) {
        return state.timers[timer].future == FutureState::cancelled;
    });
}

// What must never be.

bool aTimerIsEarly(const Model& model, const State& state) {
    return anyTimer(model, [&](int timer) {
        return state.now < state.timers[timer].notBefore && runnersOf(timer, model, state) > 0;
    });
}

bool runsOverlap(const Model& model, const State& state) {
    return anyTimer(model, [&](int timer) { return runnersOf(timer, model, state) > 1; });
}

bool aTimerHasTwoFates(const Model& model, const State& state) {
    return anyTimer(model, [&](int timer) {
        const Fate fate = state.pool.fate[timer];
        const int runs = state.timers[timer].runs;
        if (model.timer(timer).isPeriodic()) {
            return fate == Fate::twice || (fate == Fate::rejected && runs > 0);
        }
        return fate == Fate::twice || runs + (fate == Fate::pending ? 0 : 1) > 1;
    });
}

// A task with no delay is due from the start, and so no policy drops it.
bool aKeptTimerIsDropped(const Model& model, const State& state) {
    return anyTimer(model, [&](int timer) {
        const TimerSpec& spec = model.timer(timer);
        return state.timers[timer].isDropped && (state.pool.ctl.runState == RunState::running ||
                                                 (!spec.isPeriodic() && spec.delay == 0) ||
                                                 isAlwaysOn(shutdownPolicyOf(timer, model), model));
    });
}

template <Property property>
bool poolViolates(const Model& model, const State& state) {
    return isViolatedIn(property, model.pool(), state.pool);
}

// What must not last.

bool aTimerIsOwed(const Model& model, const State& state) {
    return anyTimer(model, [&](int timer) {
        const bool isAccepted =
            model.isScheduled(state, timer) && state.pool.fate[timer] == Fate::pending;
        const bool awaitsItsTime =
            state.isQueued(timer) && !state.isDue(timer) && state.pool.ctl.workerCount > 0;
        return isAccepted && isPending(timer, state) && !awaitsItsTime;
    });
}

bool terminationIsOwed(const Model& model, const State& state) {
    const auto holdsItUp = [&](int timer) {
        return isPending(timer, state) && !state.isDue(timer) &&
               state.policies[shutdownPolicyOf(timer, model)];
    };
    switch (state.pool.ctl.runState) {
        case RunState::running:
        case RunState::terminated:
            return false;
        case RunState::shutdown:
            return std::ranges::none_of(state.pool.queue, holdsItUp);
        default:
            return true;
    }
}

bool aDropIsOwed(const Model& model, const State& state) {
    return state.pool.ctl.runState == RunState::shutdown &&
           std::ranges::any_of(state.pool.queue, [&](int timer) {
               return isPending(timer, state) && !state.policies[shutdownPolicyOf(timer, model)];
           });
}

bool aRemovalIsOwed(const Model& model, const State& state) {
    return queuesACancelledTimer(state) && isAlwaysOn(Policy::removeOnCancel, model);
}

template <Property property>
bool poolOwes(const Model& model, const State& state) {
    return isOwedIn(property, model.pool(), state.pool);
}

// Exactly one of the two conditions is set.
struct Definition {
    part::PropertyText text;
    Condition isViolated = nullptr;
    Condition isOwed = nullptr;
};

part::PropertyText asForThePool(Property property) {
    return {model::nameOf(property), statementOf(property)};
}

const std::vector<Definition>& definitions() {
    static const std::vector<Definition> all{
        {.text = {"NoStrandedTimer",
                  "an accepted timer runs when it is due, unless it is cancelled or handed back"},
         .isOwed = aTimerIsOwed},
        {.text = {"NoEarlyTimer", "no run begins before its time"}, .isViolated = aTimerIsEarly},
        {.text = {"NoOverlappingRuns", "no timer runs on two workers at once"},
         .isViolated = runsOverlap},
        {.text = {"TaskAtMostOnce",
                  "a timer that is not periodic runs at most once, and a rejected one never"},
         .isViolated = aTimerHasTwoFates},
        {.text = {"ShutdownTerminates",
                  "a pool that is shut down terminates, once no timer is left that a policy keeps"},
         .isOwed = terminationIsOwed},
        {.text = {"ShutdownKeepsTimers", "shutdown cancels no timer that its policy keeps"},
         .isViolated = aKeptTimerIsDropped},
        {.text = {"ShutdownDropsTimers",
                  "after shutdown, no timer waits that its policy does not keep"},
         .isOwed = aDropIsOwed},
        {.text = {"CancelRemovesTimer",
                  "under remove-on-cancel, a cancelled timer leaves the queue before it is due"},
         .isOwed = aRemovalIsOwed},
        {.text = asForThePool(Property::workerCountMatches),
         .isViolated = poolViolates<Property::workerCountMatches>},
        {.text = asForThePool(Property::terminalState),
         .isViolated = poolViolates<Property::terminalState>},
        {.text = asForThePool(Property::interruptsOnlyIdle),
         .isViolated = poolViolates<Property::interruptsOnlyIdle>},
        {.text = asForThePool(Property::idleWorkersRetire),
         .isOwed = poolOwes<Property::idleWorkersRetire>},
        {.text = asForThePool(Property::noDeadlock), .isOwed = poolOwes<Property::noDeadlock>},
    };
    return all;
}

part::PropertyMask maskWhere(Condition Definition::*which, const Model& model, const State& state) {
    part::PropertyMask mask = 0;
    part::PropertyMask bit = 1;
    for (const Definition& definition : definitions()) {
        const Condition condition = definition.*which;
        mask |= condition != nullptr && condition(model, state) ? bit : 0;
        bit <<= 1;
    }
    return mask;
}

constexpr KnownFault strandedTimer{
    "R7", "stranded timer",
    "schedule queues its timer just after a shutdown has found the queue empty, and the pool "
    "terminates.",
    "Semantics::repaired takes the timer back and rejects it. In Java, let every schedule return "
    "before you call shutdown."};

constexpr KnownFault cancelledTimer{
    "R8", "cancelled timer",
    "A cancelled timer stays in the queue until it is due: the cancel came after the shutdown, or "
    "while a periodic timer was on its way back.",
    "Semantics::repaired takes it out at once. In Java, call purge after a cancel, and again if a "
    "timed awaitTermination fails."};

constexpr KnownFault timerWithoutWorker{
    "R13", "timer without a worker",
    "The core size falls to 0 after ensurePrestart has chosen it as its bound, and so no worker "
    "starts.",
    "Semantics::repaired looks again. In Java, keep the core size above 0 and use "
    "allowCoreThreadTimeOut."};

bool hasLostItsOnlyWorker(const Model& model, const State& state) {
    const auto lowersCoreToZero = [](const Call& call) {
        return call.kind == CallKind::setCorePoolSize && call.size == 0;
    };
    return state.pool.ctl.runState < RunState::stop && state.pool.ctl.workerCount == 0 &&
           !state.pool.queue.empty() && makesACall(model, lowersCoreToZero);
}

}  // namespace

std::span<const part::PropertyText> propertyTexts() {
    static const std::vector<part::PropertyText> texts = [] {
        std::vector<part::PropertyText> all;
        std::ranges::transform(definitions(), std::back_inserter(all), &Definition::text);
        return all;
    }();
    return texts;
}

part::PropertyMask violatedIn(const Model& model, const State& state) {
    return maskWhere(&Definition::isViolated, model, state);
}

part::PropertyMask owedIn(const Model& model, const State& state) {
    return maskWhere(&Definition::isOwed, model, state);
}

std::optional<KnownFault> knownFaultOf(const Model& model, int property, const State& state) {
    if (model.pool().semantics() != Semantics::jdk) {
        return std::nullopt;
    }
    const Condition owed = definitions().at(static_cast<std::size_t>(property)).isOwed;
    if (owed == aTimerIsOwed && state.pool.ctl.runState == RunState::terminated &&
        !state.pool.queue.empty()) {
        return strandedTimer;
    }
    if ((owed == aTimerIsOwed || owed == terminationIsOwed) && hasLostItsOnlyWorker(model, state)) {
        return timerWithoutWorker;
    }
    if ((owed == terminationIsOwed || owed == aRemovalIsOwed) && queuesACancelledTimer(state)) {
        return cancelledTimer;
    }
    return std::nullopt;
}

}  // namespace tpe::model::timers
