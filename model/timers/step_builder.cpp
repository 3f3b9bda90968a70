// What the model takes the clock, the delayed queue, a future and a task to be.

#include "model/timers/step_builder.hpp"

#include <utility>

namespace tpe::model::timers {

void StepBuilder::record(AccessKind kind, bool succeeds) {
    step_.access.kind = kind;
    step_.access.outcome = succeeds ? Outcome::ok : Outcome::failed;
    step_.access.task = self.timer;
}

Ctl StepBuilder::loadCtl() {
    step_.access.kind = AccessKind::loadCtl;
    return state.pool.ctl;
}

int StepBuilder::loadCore() {
    step_.access.kind = AccessKind::loadCore;
    return state.pool.core;
}

bool StepBuilder::load(Policy policy) {
    step_.touch = Touch::loadPolicy;
    step_.policy = policy;
    return state.policies[policy];
}

void StepBuilder::store(Policy policy, bool value) {
    step_.touch = Touch::storePolicy;
    step_.policy = policy;
    state.policies[policy] = value;
}

void StepBuilder::tick() {
    step_.touch = Touch::tick;
    await(state.now < model.scenario().ticks);
    ++state.now;
}

Time StepBuilder::triggerTime(int delay) {
    step_.touch = Touch::readClock;
    return static_cast<Time>(state.now + delay);
}

void StepBuilder::add() {
    record(AccessKind::queueOffer);
    state.pool.queue.push(self.timer);
    std::ranges::sort(state.pool.queue, {}, [this](int index) {
        return std::pair(state.timers[index].time, state.timers[index].sequenceNumber);
    });
}

bool StepBuilder::remove(Time dueBy) {
    const bool found = timer().time <= dueBy && state.pool.queue.remove(self.timer);
    record(AccessKind::queueRemove, found);
    return found;
}

FutureState StepBuilder::loadFuture() {
    step_.touch = Touch::future;
    return timer().future;
}

void StepBuilder::complete(FutureState outcome) {
    if (loadFuture() == FutureState::pending) {
        timer().future = outcome;
    }
}

bool StepBuilder::cancel(int index) {
    step_.touch = Touch::future;
    Timer& cancelled = state.timers[index];
    if (cancelled.future != FutureState::pending) {
        return false;
    }
    cancelled.future = FutureState::cancelled;
    cancelled.isDropped = !isIn(CallKind::cancel) && state.pool.ctl.runState < RunState::stop;
    return true;
}

void StepBuilder::beginTask() {
    record(AccessKind::beginTask);
    timer().runs = timer().runs == 0 ? 1 : 2;
}

bool StepBuilder::endTask() {
    record(AccessKind::endTask, !spec().throws);
    const Time start = spec().repeat == Repeat::withFixedDelay ? state.now : timer().notBefore;
    timer().notBefore = static_cast<Time>(start + spec().period);
    return !spec().throws;
}

void StepBuilder::reject() {
    record(AccessKind::policyActs);
    Fate& fate = state.pool.fate[self.timer];
    fate = fate == Fate::pending ? Fate::rejected : Fate::twice;
}

}  // namespace tpe::model::timers
