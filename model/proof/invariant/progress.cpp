// The safety forms of NoDeadlock and ShutdownTerminates: some thread can always take the next step.

#include "model/proof/invariant/vocabulary.hpp"

namespace tpe::model::proof::vocabulary {
namespace {

Lemma noLockCycle(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const ThreadTerms holder(subjects.state.mainLock);
    const Places ownLockIsNotHeld =
        (workerIsAlive() | Places{WorkerExitLock})
            .without(ownLockIsHeld() | Places{RunWorkerAllowInterrupts});
    const Bool holderHasItsLock =
        holder.at({InterruptIdleSetFlag, InterruptIdleUnlockWorker}) && holder.worker == t.id;
    return {.name = "NoLockCycle",
            .uses = {"WorkerLocks"},
            .clauses = {clause("only the holder of mainLock keeps a worker from its own lock",
                               implies(t.at(ownLockIsNotHeld) && t.lock != WorkerLock::unlocked,
                                       holderHasItsLock)),
                        clause("a loop that goes on has a worker left to visit",
                               implies(t.at({InterruptIdleCheckFlag, InterruptAllCheckStarted}),
                                       t.unvisited.size() > 0))},
            .neverWaits = {
                clause("the holder of mainLock never waits", holdsMainLock(t, subjects.repaired))}};
}

Tally makingWorkers(const Subjects& subjects) {
    return {"making", subjects.t.at(slotIsReserved())};
}

Lemma workersInTheMaking(const Subjects& subjects) {
    const Tally making = makingWorkers(subjects);
    const Tally unstarted("unstarted", subjects.t.isInWorkers && subjects.t.at({Action::None}));
    return {.name = "WorkersInTheMaking",
            .uses = {"WorkerCountMatches"},
            .counters = {making, unstarted},
            .clauses = {
                clause("a thread is at work on each worker that has not started",
                       making.value == reservedOutsideTheSet(subjects).value + unstarted.value)}};
}

// It will read ctl in tryTerminate, or try to set TIDYING and read it again if that fails.
Bool willTryToTerminate(const ThreadTerms& t) {
    using enum Action;
    const Places idleLoop =
        within("InterruptIdle").without({InterruptIdleLock, InterruptIdleUnlock});
    const Bool isInShutdown =
        t.at(within("InterruptAll") | within("Drain") | Places{ShutdownUnlock}) ||
        (t.at(idleLoop) && t.afterTryTerminate == AfterTryTerminate::notCalled && isOrderly(t));
    return isInShutdown || t.at({WorkerExitLock, WorkerExitUnlock, TryTerminateLoadCtl,
                                 TryTerminateLock, TryTerminateTidy, TryTerminateUnlockToRetry});
}

Bool willWakeAWorker(const ThreadTerms& t) {
    using enum Action;
    return t.afterTryTerminate != AfterTryTerminate::notCalled &&
           t.at({InterruptIdleLock, InterruptIdleCheckFlag, InterruptIdleTryLock,
                 InterruptIdleSetFlag});
}

// It will read ctl before it sleeps on the queue.
Bool isAnAwakeWorker(const ThreadTerms& t) {
    using enum Action;
    const Places maySleep =
        within("GetTask").without({GetTaskLoadCtl, GetTaskDecrement, GetTaskRetire});
    return t.at(workerIsAlive()) && (!t.at(maySleep) || t.isInterrupted);
}

Lemma noStuckShutdown(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const Bool isActive = willTryToTerminate(t) || willWakeAWorker(t) || isAnAwakeWorker(t);
    const Tally finishingAtStop("finishingAtStop", willTryToTerminate(t));
    const Tally activeAtStop("activeAtStop", isActive);
    // A thread that is about to look at the queue helps only as long as the queue matters.
    const Tally finishingAtShutdown(
        "finishingAtShutdown",
        willTryToTerminate(t) || (t.at({TryTerminateCheckQueue}) && t.seen.workerCount == 0));
    const Tally activeAtShutdown("activeAtShutdown",
                                 isActive || t.at({TryTerminateCheckQueue, GetTaskCheckQueue}));
    const auto goesOn = [&subjects](const Tally& finishing, const Tally& active) {
        return implies(subjects.workerCount == 0, finishing.value > 0) &&
               implies(subjects.workerCount > 0, active.value + makingWorkers(subjects).value > 0);
    };
    return {
        .name = "NoStuckShutdown",
        .uses = {"NoLockCycle", "WorkersInTheMaking", "TerminalState"},
        .counters = {finishingAtStop, activeAtStop, finishingAtShutdown, activeAtShutdown},
        .clauses = {
            clause("at SHUTDOWN with an empty queue, some thread is on its way to terminate",
                   implies(subjects.runState == RunState::shutdown && subjects.state.queue.empty(),
                           goesOn(finishingAtShutdown, activeAtShutdown))),
            clause("at STOP, some thread is on its way to terminate",
                   implies(subjects.runState == RunState::stop,
                           goesOn(finishingAtStop, activeAtStop))),
            clause("at TIDYING, the holder of mainLock is on its way to TERMINATED",
                   implies(subjects.runState == RunState::tidying,
                           ThreadTerms(subjects.state.mainLock)
                               .at({TryTerminateRunHook, TryTerminateSetTerminated}))),
        }};
}

}  // namespace

std::vector<Lemma> lemmasOnProgress(const Subjects& subjects) {
    return {noLockCycle(subjects), workersInTheMaking(subjects), noStuckShutdown(subjects)};
}

}  // namespace tpe::model::proof::vocabulary
