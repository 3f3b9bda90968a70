// The sizes, the run state and the worker count.

#include "model/proof/invariant/vocabulary.hpp"

namespace tpe::model::proof::vocabulary {
namespace {

Lemma sizes(const Subjects& subjects) {
    using enum Action;
    const symbolic::State& state = subjects.state;
    const ThreadTerms& t = subjects.t;
    const auto isSetting = [&t](CallKind kind, const Places& places) {
        return t.at(places) || (t.at({SetterLock}) && t.call.kind == kind);
    };
    const Places checkedAgainstMax{SetCoreLoadCore, SetCoreStore};
    return {.name = "Sizes",
            .clauses = {
                clause("core and max are within the largest max",
                       0 <= state.core && state.core <= state.largestMax && 1 <= state.max &&
                           state.max <= state.largestMax),
                clause("a new core size is not negative",
                       implies(isSetting(CallKind::setCorePoolSize,
                                         checkedAgainstMax | Places{SetCoreLoadMax}),
                               t.call.size >= 0)),
                clause("a new core size is within the largest max",
                       implies(t.at(checkedAgainstMax), t.call.size <= state.largestMax)),
                clause("a new max is positive", implies(isSetting(CallKind::setMaximumPoolSize,
                                                                  {SetMaxLoadCore, SetMaxStore}),
                                                        t.call.size >= 1)),
            }};
}

Lemma coreAtMostMax(const Subjects& subjects) {
    using enum Action;
    const symbolic::State& state = subjects.state;
    const ThreadTerms& t = subjects.t;
    return {.name = "CoreAtMostMax",
            .statesAProperty = true,
            .uses = {"MainLock"},
            .clauses = {
                clause("core is at most max", state.core <= state.max),
                clause("what a setter has checked stays true until it writes",
                       implies(t.at({SetCoreLoadCore, SetCoreStore}), t.call.size <= state.max) &&
                           implies(t.at({SetMaxStore}), state.core <= t.call.size)),
            }};
}

Lemma runStateMonotone(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const auto seen = t.seen.runState;
    const Places aboutToReserve{AddWorkerCheckQueue,  AddWorkerLoadCore, AddWorkerLoadMax,
                                AddWorkerReserveSlot, RescueCheckQueue,  RescueReserveSlot};
    return {.name = "RunStateMonotone",
            .statesAProperty = true,
            .clauses =
                {
                    clause("the run state is one of the five, and no less than a thread has seen",
                           RunState::running <= seen && seen <= subjects.runState &&
                               subjects.runState <= RunState::terminated),
                    clause("shutdown raises the run state that it has seen",
                           implies(t.at({ShutdownAdvanceRunState}),
                                   seen == RunState::running ||
                                       (seen == RunState::shutdown && !isOrderly(t)))),
                    clause("tryTerminate has seen SHUTDOWN or STOP",
                           implies(t.at({TryTerminateCheckQueue}), seen == RunState::shutdown) &&
                               implies(t.at({TryTerminateLock, TryTerminateTidy}),
                                       (seen == RunState::shutdown || seen == RunState::stop) &&
                                           t.seen.workerCount == 0)),
                    clause("whoever reserves a slot has seen a state below STOP",
                           implies(t.at(aboutToReserve), seen < RunState::stop)),
                },
            .neverFalls = {{"the run state never goes back", subjects.runState.term}}};
}

Lemma workerCountMatches(const Subjects& subjects) {
    using enum Action;
    const symbolic::State& state = subjects.state;
    const ThreadTerms& t = subjects.t;
    const Tally reserved = reservedOutsideTheSet(subjects);
    const Tally leaving("leaving", t.at({WorkerExitLock}));
    return {
        .name = "WorkerCountMatches",
        .statesAProperty = true,
        .uses = {"Sizes", "TerminalState"},
        .counters = {reserved, leaving},
        .clauses = {
            clause("workerCount = workers + reserved - leaving",
                   subjects.workerCount == state.workers.size() + reserved.value - leaving.value),
            clause("workerCount is within the largest max",
                   subjects.workerCount <= state.largestMax),
            clause("whoever reserves a slot has seen room for it",
                   implies(t.at({AddWorkerReserveSlot, RescueCheckQueue, RescueReserveSlot}),
                           t.seen.workerCount < state.largestMax)),
        }};
}

Lemma countedThreads(const Subjects& subjects) {
    const Tally counted = countedInCtl(subjects);
    return {.name = "CountedThreads",
            .uses = {"Slots", "TerminalState"},
            .counters = {counted},
            .clauses = {clause("ctl counts the live workers, and the threads that make one",
                               subjects.workerCount == counted.value)}};
}

Lemma terminalState(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const Int runs = subjects.state.terminatedRuns;
    const Bool tidying = subjects.runState == RunState::tidying;
    return {.name = "TerminalState",
            .statesAProperty = true,
            .uses = {"CountedThreads", "RunStateMonotone"},
            .clauses = {
                clause("from TIDYING on no worker is counted or runs a task",
                       implies(subjects.runState >= RunState::tidying,
                               subjects.workerCount == 0 && !t.at(workerIsBusy()))),
                clause("terminated() runs once, in TIDYING",
                       0 <= runs && runs <= 1 &&
                           implies(subjects.runState < RunState::tidying, runs == 0) &&
                           implies(subjects.runState == RunState::terminated, runs == 1)),
                clause("the thread that has set TIDYING runs the hook",
                       implies(t.at({TryTerminateRunHook}), tidying && runs == 0) &&
                           implies(t.at({TryTerminateSetTerminated}), tidying && runs == 1)),
            }};
}

}  // namespace

std::vector<Lemma> lemmasOnCounts(const Subjects& subjects) {
    return {sizes(subjects),          workerCountMatches(subjects), runStateMonotone(subjects),
            countedThreads(subjects), terminalState(subjects),      coreAtMostMax(subjects)};
}

}  // namespace tpe::model::proof::vocabulary
