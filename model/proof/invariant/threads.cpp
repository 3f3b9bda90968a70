// Where threads stand, which locks they hold, and whose slots are whose.

#include "model/proof/invariant/vocabulary.hpp"

namespace tpe::model::proof::vocabulary {
namespace {

Lemma callsAndReturns(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const Bool inTryTerminate = t.afterTryTerminate != AfterTryTerminate::notCalled;
    const Bool isExiting = t.afterTryTerminate == AfterTryTerminate::workerExit;
    const Places ofWorkers = workerIsAlive() | within("WorkerExit");
    const Places ofAnyThread =
        Places{None} | within("AddWorker") | within("TryTerminate") | within("InterruptIdle");
    const Places takeMainLockInTryTerminate{TryTerminateLock, TryTerminateUnlock,
                                            TryTerminateUnlockToRetry, InterruptIdleLock,
                                            InterruptIdleUnlock};
    const Bool returnsToAClient = t.afterAddWorker != AfterAddWorker::finish ||
                                  (t.at(within("InterruptIdle")) && !inTryTerminate) ||
                                  (inTryTerminate && !isExiting && !isCleaningUpAfterAddWorker(t) &&
                                   t.afterTryTerminate != AfterTryTerminate::finish);
    return {.name = "CallsAndReturns",
            .uses = {"Slots"},
            .clauses = {
                clause("`none` is no thread", implies(t.id == none, t.at({None}))),
                clause("only workers run a worker's code",
                       implies(t.at(ofWorkers) || isExiting, t.id >= 0)),
                clause("only clients call the pool's methods",
                       implies(!t.at(ofWorkers | ofAnyThread) || returnsToAClient, t.id < none)),
                clause("tryTerminate knows where to return to",
                       implies(t.at(within("TryTerminate")), inTryTerminate) &&
                           implies(inTryTerminate,
                                   t.at(within("TryTerminate") | within("InterruptIdle")))),
                clause("only addWorker returns to its caller",
                       implies(t.afterAddWorker != AfterAddWorker::finish,
                               t.at(within("AddWorker")) || isCleaningUpAfterAddWorker(t))),
                clause("addWorkerFailed does not lock twice",
                       implies(isCleaningUpAfterAddWorker(t), !t.at(takeMainLockInTryTerminate))),
                clause("Java's setters take no lock", subjects.repaired || !t.at(within("Setter"))),
            }};
}

Lemma mainLock(const Subjects& subjects) {
    const ThreadTerms& t = subjects.t;
    const Bool holds = holdsMainLock(t, subjects.repaired);
    return {.name = "MainLock",
            .uses = {"CallsAndReturns"},
            .clauses = {clause("a thread holds mainLock just where the code says",
                               implies(t.id != none, holds == (subjects.state.mainLock == t.id)))}};
}

Bool isMakingAWorker(const ThreadTerms& thread) {
    return thread.at(slotIsReserved()) && thread.worker != none;
}

Lemma slots(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const ThreadTerms& u = subjects.u;
    const ThreadTerms made(t.worker);
    const symbolic::SlotSet& inUse = subjects.state.slotsInUse;
    const Places hasAWorker{AddWorkerLock, AddWorkerRecheck, AddWorkerUnlock, AddWorkerStartThread,
                            RescueUnlock};
    const Places belongsInWorkers = workerIsAlive() | Places{WorkerExitLock};
    return {.name = "Slots",
            .uses = {"MainLock", "WorkerLocks"},
            .clauses = {
                clause("a worker has a slot", implies(t.isInWorkers || (t.id >= 0 && !t.at({None})),
                                                      inUse.contains(t.id)) &&
                                                  implies(inUse.contains(t.id), t.id >= 0)),
                clause("a worker that has started is in the set until it takes itself out",
                       implies(!t.at({None}), t.isInWorkers == t.at(belongsInWorkers))),
                clause("addWorker has a worker from the factory's call to the start",
                       implies(t.at(hasAWorker), t.worker != none) &&
                           implies(t.at({AddWorkerFailedDecrement}), t.worker == none)),
                clause("a worker that is being made has not started",
                       implies(isMakingAWorker(t), inUse.contains(made.id) && made.at({None}) &&
                                                       made.lock == WorkerLock::notStarted)),
                clause("no two threads make one worker",
                       implies(t.id != u.id && isMakingAWorker(t) && isMakingAWorker(u),
                               t.worker != u.worker)),
                clause("a worker joins the set between the recheck and its start",
                       implies(t.at({AddWorkerLock, AddWorkerRecheck}), !made.isInWorkers) &&
                           implies(t.at({AddWorkerStartThread, RescueUnlock}), made.isInWorkers)),
                clause("a thread that is about to call the factory has no worker",
                       implies(!t.at(hasAWorker | Places{AddWorkerFailedLock} |
                                     within("InterruptIdle") | within("InterruptAll")) ||
                                   t.at({InterruptIdleLock, InterruptIdleUnlock}),
                               t.worker == none)),
            }};
}

Lemma workerLocks(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const ThreadTerms& u = subjects.u;
    const ThreadTerms visited(t.worker);
    const Places inALoop =
        within("InterruptIdle").without({InterruptIdleLock, InterruptIdleUnlock}) |
        within("InterruptAll");
    const Places hasPicked = inALoop.without({InterruptIdleCheckFlag, InterruptAllCheckStarted});
    return {.name = "WorkerLocks",
            .uses = {"Slots"},
            .clauses = {
                clause("a loop over the workers visits only those in the set",
                       implies(t.at(inALoop) && t.unvisited.contains(u.id), u.isInWorkers)),
                clause("the visited worker is in the set",
                       implies(t.at(hasPicked), visited.isInWorkers)),
                clause("a worker holds its lock around a task",
                       implies(t.at(ownLockIsHeld()), t.lock == WorkerLock::locked)),
                clause("a new worker cannot be locked",
                       implies(t.at({RunWorkerAllowInterrupts}), t.lock == WorkerLock::notStarted)),
                clause("whoever has won a worker's lock keeps that worker out",
                       implies(t.at({InterruptIdleSetFlag, InterruptIdleUnlockWorker}),
                               visited.lock == WorkerLock::locked && !visited.at(ownLockIsHeld()))),
            }};
}

}  // namespace

std::vector<Lemma> lemmasOnThreads(const Subjects& subjects) {
    return {callsAndReturns(subjects), mainLock(subjects), slots(subjects), workerLocks(subjects)};
}

}  // namespace tpe::model::proof::vocabulary
