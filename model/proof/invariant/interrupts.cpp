// Who is interrupted, before STOP and after it.

#include "model/proof/invariant/vocabulary.hpp"

namespace tpe::model::proof::vocabulary {
namespace {

Lemma interruptsOnlyIdle(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const Bool stopped = subjects.runState >= RunState::stop;
    return {.name = "InterruptsOnlyIdle",
            .statesAProperty = true,
            .uses = {"WorkerLocks", "RunStateMonotone"},
            .clauses = {
                clause("before STOP, a worker that has cleared its flag is not interrupted",
                       implies(t.at(workerIsBusy() | Places{RunWorkerRecheckStop}),
                               stopped || !t.isInterrupted)),
                clause("only after STOP is a worker interrupted without its lock",
                       implies(t.at(within("InterruptAll") |
                                    Places{RunWorkerCheckFlag, RunWorkerInterruptSelf}),
                               stopped)),
            }};
}

Lemma stopInterruptsAll(const Subjects& subjects) {
    using enum Action;
    const ThreadTerms& t = subjects.t;
    const ThreadTerms& u = subjects.u;
    const Bool stopped = subjects.runState >= RunState::stop;
    // It has read a state below STOP, and will not look again unless its flag is set.
    const Bool isMissed = u.at(workerIsBusy() | Places{RunWorkerClearFlag}) && !u.isInterrupted;
    const Bool isVisiting = t.at({InterruptAllCheckFlag, InterruptAllSetFlag}) && t.worker == u.id;
    const Bool isInShutdownNow = t.call.kind == CallKind::shutdownNow;
    const Places beforeTheLoop{ShutdownLock, ShutdownLoadCtl, ShutdownAdvanceRunState};
    const Places afterTheLoop =
        within("Drain") | Places{ShutdownUnlock} | within("TryTerminate") | within("InterruptIdle");
    const Bool returnsNext = t.afterTryTerminate == AfterTryTerminate::finish ||
                             t.at(within("Drain") | Places{ShutdownUnlock});
    return {
        .name = "StopInterruptsAll",
        .statesAProperty = true,
        .uses = {"WorkerLocks", "RunStateMonotone"},
        .clauses = {
            clause("after shutdownNow, every running or starting task is interrupted",
                   implies(subjects.state.shutdownNowReturned, stopped && !isMissed)),
            clause("shutdownNow's loop has yet to visit each worker that it has missed",
                   implies(t.at(within("InterruptAll")),
                           stopped && implies(isMissed, t.unvisited.contains(u.id) || isVisiting))),
            clause("shutdownNow does not skip its loop",
                   implies(isInShutdownNow, t.at(beforeTheLoop | within("InterruptAll")) ||
                                                (t.at(afterTheLoop) && returnsNext))),
            clause("after its loop, shutdownNow has missed no worker",
                   implies(isInShutdownNow && t.at(afterTheLoop), stopped && !isMissed)),
        }};
}

}  // namespace

std::vector<Lemma> lemmasOnInterrupts(const Subjects& subjects) {
    return {interruptsOnlyIdle(subjects), stopInterruptsAll(subjects)};
}

}  // namespace tpe::model::proof::vocabulary
