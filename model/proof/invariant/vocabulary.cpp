#include "model/proof/invariant/vocabulary.hpp"

namespace tpe::model::proof::vocabulary {

using enum Action;

Places::Places(std::initializer_list<Action> list) {
    for (const Action action : list) {
        actions.set(static_cast<std::size_t>(action));
    }
}

Places Places::operator|(const Places& other) const {
    Places both = *this;
    both.actions |= other.actions;
    return both;
}

Places Places::without(const Places& other) const {
    Places rest = *this;
    rest.actions &= ~other.actions;
    return rest;
}

Places within(std::string_view method) {
    Places places{};
    for (int number = 0; number < actionCount; ++number) {
        if (const auto action = static_cast<Action>(number); nameOf(action).starts_with(method)) {
            places = places | Places{action};
        }
    }
    return places;
}

ThreadTerms::ThreadTerms(Int number)
    : symbolic::Thread(symbolic::anyState().threads[number]), id(number) {
    const symbolic::State& state = symbolic::anyState();
    isInWorkers = state.workers.contains(id);
    isInterrupted = state.interrupted.contains(id);
    lock = state.workerLock[id];
    handed = state.handed[id];
}

Tally::Tally(const char* name, Bool counted) : Counter{nullptr, counted.term} {
    const Term task = parameter(Parameter::task);
    const Term index = parameter(Parameter::index);
    variable = declareVariable(name, Sort::integer,
                               mentions(counts, task) ? std::vector{index} : std::vector<Term>{});
    value = Int(replace(variable, index, task));
}

Bool isCleaningUpAfterAddWorker(const ThreadTerms& thread) {
    return thread.afterTryTerminate == AfterTryTerminate::addWorkerFailed;
}

Bool holdsMainLock(const ThreadTerms& thread, Bool repaired) {
    const Places always =
        Places{AbortUnlock,           AddWorkerRecheck, AddWorkerUnlock, AddWorkerFailedDecrement,
               AddWorkerFailedUnlock, WorkerExitUnlock, SetterUnlock,    SetterUnlockToReturn} |
        within("TryTerminate")
            .without({TryTerminateLoadCtl, TryTerminateCheckQueue, TryTerminateLock}) |
        within("InterruptIdle").without({InterruptIdleLock}) | within("InterruptAll") |
        within("Shutdown").without({ShutdownLock}) | within("Drain") |
        within("Await").without({AwaitLock, AwaitWake}) |
        within("Close").without(
            {CloseCheckTerminated, CloseLock, CloseWake, CloseJoin, CloseReturn}) |
        within("Rescue").without({RescueLock});
    const Places inASetter =  // R3
        Places{SetCoreLoadMax, SetCoreLoadCore, SetCoreStore, SetMaxLoadCore, SetMaxStore} |
        within("SetCoreTimeOut") | within("SetKeepAlive");
    return thread.at(always) || (repaired && thread.at(inASetter)) ||
           isCleaningUpAfterAddWorker(thread);
}

Bool isOrderly(const ThreadTerms& thread) {
    return thread.call.kind == CallKind::shutdown ||
           (thread.call.closes() && !thread.wasInterrupted);
}

Places ownLockIsHeld() {
    return within("RunWorker").without({RunWorkerAllowInterrupts, RunWorkerLock});
}

Places workerIsAlive() {
    return within("RunWorker") | within("GetTask") | Places{WorkerExitDecrement};
}

Places workerIsBusy() {
    return {RunWorkerBeforeExecute, RunWorkerBeginTask, RunWorkerEndTask};
}

Places slotIsReserved() {
    return {AddWorkerNewThread,   AddWorkerLock,       AddWorkerRecheck,         AddWorkerUnlock,
            AddWorkerStartThread, AddWorkerFailedLock, AddWorkerFailedDecrement, RescueUnlock};
}

Tally countedInCtl(const Subjects& subjects) {
    return {"counted", subjects.t.at(workerIsAlive() | slotIsReserved())};
}

Tally reservedOutsideTheSet(const Subjects& subjects) {
    const ThreadTerms& t = subjects.t;
    return {"reserved",
            t.at(slotIsReserved()) && (t.worker == none || !ThreadTerms(t.worker).isInWorkers)};
}

Tally rechecking(const Subjects& subjects) {
    const ThreadTerms& t = subjects.t;
    return {"rechecking", t.at({ExecuteRecheck, ExecuteTakeBack}) && t.task == subjects.task};
}

}  // namespace tpe::model::proof::vocabulary
