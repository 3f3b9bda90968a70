// What the model takes the queue, the threads and the tasks to be.

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {

bool StepBuilder::offer(Int task) {
    if (pool().queue != QueueKind::handoff) {
        const bool full =
            pool().queue == QueueKind::bounded && state.queue.size() >= pool().capacity;
        if (!full) {
            state.queue.push(task);
        }
        return attempt(AccessKind::queueOffer, !full, none, task);
    }
    const SlotSet receivers = receiversIn(state);
    if (receivers.empty()) {
        return attempt(AccessKind::queueOffer, false, none, task);
    }
    const Int receiver = receivers.nth(choose(receivers.size()));
    state.handed[receiver] = task;
    return attempt(AccessKind::queueOffer, true, receiver, task);
}

Int StepBuilder::poll() {
    const Int task = state.queue.empty() ? none : state.queue.pop();
    attempt(AccessKind::queuePoll, task != none, none, task);
    return task;
}

bool StepBuilder::remove(Int task) {
    return attempt(AccessKind::queueRemove, state.queue.remove(task), none, task);
}

void StepBuilder::drain(Fate fate) {
    record(AccessKind::queueDrain);
    settleQueue(state, fate);
}

void StepBuilder::purge() {
    record(AccessKind::queueDrain);
    removeCancelled(model, state);
}

Outcome StepBuilder::endWait(AccessKind kind, bool hasTask, bool mayBeInterrupted) {
    Table<Outcome, 2> possible;
    int count = 0;
    if (hasTask) {
        possible[count++] = Outcome::ok;
    }
    if (mayBeInterrupted && state.interrupted.contains(slot)) {
        possible[count++] = Outcome::interrupted;
    }
    if (!hasTask && self.timed && (model.scenario().timeouts || self.expiresAtOnce)) {
        possible[count++] = Outcome::timedOut;
    }
    const Int chosen = choose(count);
    const Outcome outcome = count == 0 ? Outcome::failed : possible[chosen == 0 ? 0 : 1];
    access_ = {.kind = kind, .outcome = outcome, .slot = slot, .timed = self.timed};
    if (outcome == Outcome::interrupted) {
        state.interrupted.erase(slot);
    }
    return outcome;
}

// With both a task and an interrupt at hand, a queue may answer with either.
Outcome StepBuilder::take() {
    const Outcome outcome = endWait(AccessKind::queueTake, !state.queue.empty(), true);
    if (outcome == Outcome::ok) {
        self.task = access_.task = state.queue.pop();
    }
    return outcome;
}

void StepBuilder::awaitHandoff() {
    access_ = {.kind = AccessKind::queueWait, .slot = slot, .timed = self.timed};
    state.waiting.insert(slot);
}

// A task that has been handed over cannot be refused.
Outcome StepBuilder::receive() {
    const bool hasTask = state.handed[slot] != none;
    const Outcome outcome = endWait(AccessKind::queueReceive, hasTask, !hasTask);
    self.task = access_.task = state.handed[slot];
    state.handed[slot] = none;
    state.waiting.erase(slot);
    return outcome;
}

bool StepBuilder::faultStrikes(Count& faultsLeft) {
    if (faultsLeft == 0 || choose(2) == 0) {
        return false;
    }
    --faultsLeft;
    return true;
}

Int StepBuilder::newThread() {
    if (faultStrikes(state.factoryFaultsLeft)) {
        attempt(AccessKind::newThread, false);
        return none;
    }
    const Int worker = newWorker();
    record(AccessKind::newThread, worker);
    return worker;
}

Int StepBuilder::newWorker() {
    const Int worker = unusedSlot(state);
    state.slotsInUse.insert(worker);
    state.workerLock[worker] = WorkerLock::notStarted;
    return worker;
}

bool StepBuilder::startThread(Int worker) {
    if (!attempt(AccessKind::startThread, !faultStrikes(state.startFaultsLeft), worker,
                 self.task)) {
        return false;
    }
    startWorker(worker);
    return true;
}

void StepBuilder::startWorker(Int worker) {
    Thread& started = state.threads[model.threadOfSlot(worker)];
    started.pc = Action::RunWorkerAllowInterrupts;
    started.task = self.task;
}

void StepBuilder::freeSlot(Int worker) {
    state.slotsInUse.erase(worker);
    state.interrupted.erase(worker);
    state.workerLock[worker] = {};
    state.threads[model.threadOfSlot(worker)] = {};
}

void StepBuilder::beginTask() {
    record(AccessKind::beginTask, none, self.task);
    settle(self.task, Fate::run);
    beginCallsOfTask(*this);
}

bool StepBuilder::endTask() {
    await(!hasDeputy(*this));
    const auto behaviour = model.task(self.task).behaviour;
    if (behaviour == TaskBehaviour::blocks) {
        const bool interrupted = slot >= 0 && state.interrupted.contains(slot);
        await(interrupted);
        if (interrupted) {
            state.interrupted.erase(slot);
        }
    }
    return attempt(AccessKind::endTask, behaviour != TaskBehaviour::throws, none, self.task);
}

void StepBuilder::policyActs(Fate fate) {
    record(AccessKind::policyActs, none, self.task);
    settle(self.task, fate);
}

bool StepBuilder::runBeforeExecute() {
    return attempt(AccessKind::beforeExecuteHook, !faultStrikes(state.beforeExecuteFaultsLeft),
                   none, self.task);
}

bool StepBuilder::runAfterExecute() {
    return attempt(AccessKind::afterExecuteHook, !faultStrikes(state.afterExecuteFaultsLeft));
}

bool StepBuilder::runTerminatedHook() {
    ++state.terminatedRuns;
    return attempt(AccessKind::terminatedHook, !faultStrikes(state.terminatedFaultsLeft));
}

void StepBuilder::interruptClose() {
    record(AccessKind::interruptClose);
    interruptIfInClose(*this);
}

}  // namespace tpe::model::detail
