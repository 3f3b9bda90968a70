// Where a task is, and who will see to it.

#include "model/proof/invariant/vocabulary.hpp"

namespace tpe::model::proof::vocabulary {
namespace {

Lemma tasksInHand(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const Places withATask =
        within("Execute") | within("Abort") | within("CallerRuns") | within("Discard") |
        Places{RejectTask} |
        within("RunWorker")
            .without({RunWorkerAllowInterrupts, RunWorkerAfterExecute, RunWorkerUnlock});
    const Bool returnsWithATask = t.afterAddWorker == AfterAddWorker::offer ||
                                  t.afterAddWorker == AfterAddWorker::reject ||
                                  t.afterTryTerminate == AfterTryTerminate::reject ||
                                  t.afterTryTerminate == AfterTryTerminate::execute;
    const Bool isReceiving = t.at({GetTaskReceive});
    return {.name = "TasksInHand",
            .uses = {"Slots"},
            .clauses = {
                clause("a thread has a task in hand just where the code needs one",
                       t.at({RunWorkerAllowInterrupts}) ||
                           (t.task != none) == (t.at(withATask) || returnsWithATask)),
                clause("a task is handed only to a worker that waits",
                       subjects.state.waiting.contains(t.id) == isReceiving &&
                           implies(t.handed != none, isReceiving)),
                clause("`none` is no task", implies(subjects.task == none,
                                                    !subjects.state.queue.contains(subjects.task))),
            }};
}

// A thread holds a task from which it has not parted, by an offer or by beginning it.
Bool holdsTheTask(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const Places hasParted{ExecuteRecheck, ExecuteTakeBack, CallerRunsEndTask, RunWorkerEndTask};
    return subjects.task != none &&
           (t.handed == subjects.task || (t.task == subjects.task && !t.at(hasParted)));
}

Tally clientsHolding(const Subjects& subjects) {
    return {"clientsHolding", subjects.t.id < 0 && holdsTheTask(subjects)};
}

Tally workersHolding(const Subjects& subjects) {
    return {"workersHolding", subjects.t.id >= 0 && holdsTheTask(subjects)};
}

Lemma taskAtMostOnce(const Subjects& subjects) {
    const symbolic::State& state = subjects.state;
    const Int task = subjects.task;
    const Tally clients = clientsHolding(subjects);
    const Tally workers = workersHolding(subjects);
    const Int places = clients.value + workers.value + state.queue.copiesOf(task) +
                       oneIf(state.fate[task] != Fate::pending);
    return {.name = "TaskAtMostOnce",
            .statesAProperty = true,
            .uses = {"TasksInHand"},
            .counters = {clients, workers},
            .clauses = {
                clause("a submitted task is in one place: a hand, the queue or its fate",
                       places == oneIf(state.submitted[task])),
                clause("a task has at most one fate", state.fate[task] != Fate::twice),
            }};
}

// If the queue stays as it is and ctl counts nobody, this thread will reserve a slot.
Bool isBoundToStartAWorker(const ThreadTerms& t) {
    using enum Action;
    const Bool sawNoWorker = t.seen.workerCount == 0;
    const Bool isExiting =
        t.at({WorkerExitLock, WorkerExitUnlock, WorkerExitLoadCtl}) ||
        t.afterTryTerminate == AfterTryTerminate::workerExit ||
        (t.at({WorkerExitLoadCoreTimeOut, WorkerExitLoadCore, WorkerExitCheckQueue}) &&
         sawNoWorker);
    const Bool isAdding = t.at({AddWorkerLoadCtl, AddWorkerReserveSlot}) ||
                          (t.at({AddWorkerCheckQueue, AddWorkerLoadMax}) && sawNoWorker);
    return isExiting || (isAdding && t.task == none && !t.coreBound);
}

Lemma noStrandedTask(const Subjects& subjects) {
    using enum Action;
    const symbolic::State& state = subjects.state;
    const symbolic::Faults& faults = subjects.scenario.faults;
    const ThreadTerms& t = subjects.t;
    const Tally bound("boundToStart", isBoundToStartAWorker(t));
    const Bool threadsCanStart = subjects.runState < RunState::stop &&
                                 state.factoryFaultsLeft == faults.threadFactory &&
                                 state.startFaultsLeft == faults.threadStart;
    const Bool isGivingUp = t.at({AddWorkerFailedLock, AddWorkerFailedDecrement}) ||
                            (t.at({AddWorkerUnlock}) && !ThreadTerms(t.worker).isInWorkers);
    return {.name = "NoStrandedTask",
            .statesAProperty = true,
            .uses = {"TaskAtMostOnce", "Sizes", "TerminalState"},
            .counters = {bound, rechecking(subjects)},
            .clauses = {
                clause("a queued task has a worker, someone bound to start one, or its submitter",
                       implies(threadsCanStart && state.queue.contains(subjects.task),
                               subjects.workerCount > 0 || bound.value > 0 ||
                                   rechecking(subjects).value > 0)),
                clause("a reserved slot becomes a worker", implies(threadsCanStart, !isGivingUp)),
                clause("a fault that has struck is not forgotten",
                       state.factoryFaultsLeft <= faults.threadFactory &&
                           state.startFaultsLeft <= faults.threadStart),
            }};
}

Lemma noTaskLeftAtTermination(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const Bool drainIsToCome =
        subjects.state.mainLock != none &&
        ThreadTerms(subjects.state.mainLock).at(within("InterruptAll") | Places{DrainQueue});
    const Bool isLeft =
        subjects.state.queue.contains(subjects.task) && rechecking(subjects).value == 0;
    return {.name = "NoTaskLeftAtTermination",
            .statesAProperty = true,
            .uses = {"TaskAtMostOnce", "TerminalState"},
            .counters = {rechecking(subjects)},
            .clauses = {
                clause("from TIDYING on, a queued task's submitter has yet to take it back",
                       implies(subjects.runState >= RunState::tidying, !isLeft)),
                clause("so it is at STOP, once the queue is drained",
                       implies(subjects.runState == RunState::stop && !drainIsToCome, !isLeft)),
                clause("and at SHUTDOWN, once tryTerminate has seen the queue empty",
                       implies(t.at({TryTerminateLock, TryTerminateTidy}) &&
                                   t.seen.runState == RunState::shutdown,
                               !isLeft)),
            }};
}

Lemma closeLeavesNothing(const Subjects& subjects) {
    using enum Action;
    const symbolic::State& state = subjects.state;
    const Int task = subjects.task;
    const Bool terminated = subjects.runState == RunState::terminated;
    const Tally rest("countedNotHolding",
                     Bool(countedInCtl(subjects).counts) && !Bool(workersHolding(subjects).counts));
    const Bool isWithItsSubmitter =
        clientsHolding(subjects).value > 0 || rechecking(subjects).value > 0;
    return {
        .name = "CloseLeavesNothing",
        .statesAProperty = true,
        .uses = {"TaskAtMostOnce", "NoTaskLeftAtTermination"},
        .counters = {rest},
        .clauses =
            {
                clause("close joins only after TERMINATED",
                       implies(subjects.t.at({CloseUnlock, CloseJoin}), terminated)),
                clause("a worker that holds a task is counted",
                       countedInCtl(subjects).value == workersHolding(subjects).value + rest.value),
                clause("after TERMINATED, a task with no fate is still with its submitter",
                       implies(
                           terminated && state.submitted[task] && state.fate[task] == Fate::pending,
                           isWithItsSubmitter)),
            },
        .atEachStep = {clause(
            "close returns only when the pool's threads have ended",
            implies(subjects.t.at({CloseJoin}), Bool(chosenAnswer("ownThreadsHaveEnded"))))}};
}

}  // namespace

std::vector<Lemma> lemmasOnTasks(const Subjects& subjects) {
    return {tasksInHand(subjects), taskAtMostOnce(subjects), noStrandedTask(subjects),
            noTaskLeftAtTermination(subjects), closeLeavesNothing(subjects)};
}

}  // namespace tpe::model::proof::vocabulary
