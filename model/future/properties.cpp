#include "model/future/properties.hpp"

namespace tpe::model::future {
namespace {

constexpr KnownFault droppedFuture{
    "R4", "dropped future",
    "The future's task was destroyed unrun, and nothing else will end the future.",
    "Semantics::repaired cancels such a future. In Java, cancel each future that a policy "
    "discards, or that remove or shutdownNow takes out."};

constexpr KnownFault strayInterrupt{
    "R11", "stray interrupt",
    "A task that ran on its caller was cancelled, and the caller is still interrupted after it.",
    "Under Semantics::repaired the interrupt ends with its task. In Java, use cancel(false) on "
    "tasks that may run on their caller."};

constexpr part::PropertyMask bitIf(bool isSet, FutureProperty property) {
    return isSet ? part::PropertyMask{1} << property : 0;
}

// Whether the call that the thread has just ended has reported what the future still holds.
bool replyHolds(const FutureScenario& scenario, const State& state, int thread) {
    const ThreadState& self = state.thread(thread);
    if (self.reply.answer == Answer::nothing) {
        return true;
    }
    const FutureCall& call = scenario.callsOf(thread)[self.call - 1U];
    const FutureState& future = state.future(call.future);
    const bool hasItsOutcome = future.outcome == self.reply.outcome && future.outcome != nobody;
    switch (self.reply.answer) {
        case Answer::value:
            return future.phase == Phase::normal && hasItsOutcome;
        case Answer::failure:
            return future.phase == Phase::exceptional && hasItsOutcome;
        case Answer::cancellation:
            return future.phase >= Phase::cancelled;
        case Answer::yes:
            return call.method == Method::cancel
                       ? future.phase >= Phase::cancelled
                       : call.method != Method::isDone || future.phase != Phase::fresh;
        case Answer::no:
            return call.method != Method::cancel || future.phase != Phase::fresh;
        default:
            return true;
    }
}

bool gaveUpOnDoneFuture(const Reply& reply) {
    return reply.beganDone &&
           (reply.answer == Answer::timeOut || reply.answer == Answer::interruption);
}

// The futures whose cancel has set the flag of a thread that is now about to look at it for
// something else.
SmallSet strayInterruptsOf(const FutureScenario& scenario, const State& state, int thread) {
    const ThreadState& self = state.thread(thread);
    const bool looks = self.pc == Action::RunCall || self.pc == Action::AwaitCheckInterrupt;
    if (!looks || self.isInterruptedOutright) {
        return {};
    }
    SmallSet strays = self.cancelInterrupts;
    if (self.pc == Action::RunCall) {
        strays.erase(currentCall(scenario, state, thread).future);
    }
    return strays;
}

bool owesAReturn(const FutureScenario& scenario, const State& state, int thread) {
    const ThreadState& self = state.thread(thread);
    if (self.pc == Action::None) {
        return false;
    }
    const FutureCall& call = currentCall(scenario, state, thread);
    const FutureState& future = state.future(call.future);
    const bool mayStillRun =
        future.phase == Phase::fresh &&
        (future.runner != nobody || (!future.isDropped && future.openCalls == 0));
    const bool mayWait =
        self.pc == Action::RunCall || (call.method == Method::get && !call.isTimed && mayStillRun);
    return !mayWait || self.isInterrupted();
}

bool waitsForDroppedFuture(const FutureScenario& scenario, const State& state, int thread) {
    if (!owesAReturn(scenario, state, thread)) {
        return false;
    }
    const FutureState& future = state.future(currentCall(scenario, state, thread).future);
    return future.isDropped && future.phase == Phase::fresh;
}

bool keepsInterruptOfTask(const FutureScenario& scenario, const State& state, int thread) {
    const SmallSet strays = strayInterruptsOf(scenario, state, thread);
    for (int future = 0; future < scenario.futureCount(); ++future) {
        if (strays.contains(future) && scenario.makes(thread, Method::execute, future)) {
            return true;
        }
    }
    return false;
}

}  // namespace

part::PropertyMask violatedIn(const FutureScenario& scenario, const State& state) {
    part::PropertyMask violated = 0;
    for (const FutureState& future : state.futures) {
        violated |= bitIf(future.endings > 1, oneOutcome);
        violated |= bitIf(future.openCalls > 1, calledAtMostOnce);
    }
    for (int thread = 0; thread < scenario.threadCount(); ++thread) {
        violated |= bitIf(!replyHolds(scenario, state, thread), oneOutcome);
        violated |= bitIf(gaveUpOnDoneFuture(state.thread(thread).reply), doneIsFinal);
        violated |= bitIf(!strayInterruptsOf(scenario, state, thread).isEmpty(), noStrayInterrupt);
    }
    return violated;
}

part::PropertyMask owedIn(const FutureScenario& scenario, const State& state) {
    part::PropertyMask owed = 0;
    for (int thread = 0; thread < scenario.threadCount(); ++thread) {
        owed |= bitIf(owesAReturn(scenario, state, thread), everyWaiterWakes);
    }
    return owed;
}

std::optional<KnownFault> knownFaultIn(const FutureScenario& scenario, const State& state,
                                       int property) {
    for (int thread = 0; thread < scenario.threadCount(); ++thread) {
        if (property == everyWaiterWakes && waitsForDroppedFuture(scenario, state, thread)) {
            return droppedFuture;
        }
        if (property == noStrayInterrupt && keepsInterruptOfTask(scenario, state, thread)) {
            return strayInterrupt;
        }
    }
    return std::nullopt;
}

}  // namespace tpe::model::future
