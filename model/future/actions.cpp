// FutureTask's methods, an access at a time. Its stack of waiters is a set here, and one action
// pushes a waiter, or takes and unparks them all.

#include "model/future/actions.hpp"

namespace tpe::model::future {
namespace {

Action firstActionOf(Method method) {
    switch (method) {
        case Method::set:
        case Method::setException:
            return Action::SetCasState;
        case Method::cancel:
            return Action::CancelLoadState;
        case Method::get:
            return Action::GetLoadState;
        case Method::isDone:
            return Action::IsDoneLoadState;
        case Method::interrupt:
            return Action::Interrupt;
        case Method::drop:
            return Action::DropTask;
        default:
            return Action::RunLoadState;
    }
}

void beginCall(const std::vector<FutureCall>& calls, ThreadState& thread) {
    thread.pc = Action::None;
    thread.locals = {};
    if (thread.call < calls.size()) {
        thread.pc = firstActionOf(calls[thread.call].method);
        thread.locals.fails = calls[thread.call].method == Method::setException;
    }
}

// One thread in the middle of one call. A method with a capital letter is the action of that name.
class Caller {
public:
    Caller(const FutureScenario& scenario, Semantics semantics, State& state, int thread)
        : scenario_(scenario),
          isRepaired_(semantics == Semantics::repaired),
          state_(state),
          thread_(static_cast<std::int8_t>(thread)),
          call_(currentCall(scenario, state, thread)),
          self_(state.thread(thread)),
          locals_(self_.locals),
          future_(state.future(call_.future)) {}

    // run() and runAndReset()

    void RunLoadState() { future_.phase == Phase::fresh ? go(Action::RunCasRunner) : endRun(); }

    void RunCasRunner() {
        if (future_.runner != nobody) {
            return endRun();
        }
        future_.runner = thread_;
        go(Action::RunRecheckState);
    }

    void RunRecheckState() {
        if (future_.phase != Phase::fresh) {
            return go(Action::RunClearRunner);
        }
        ++future_.openCalls;
        go(Action::RunCall);
    }

    // The callable's end. One that blocks gives way to an interrupt, by an exception.
    void RunCall() {
        const TaskBehaviour behaviour = scenario_.future(call_.future).behaviour;
        if (behaviour == TaskBehaviour::blocks) {
            self_.clearInterrupt();
        }
        locals_.fails = behaviour != TaskBehaviour::returns;
        if (locals_.fails || call_.method != Method::runAndReset) {
            future_.isSpent = true;
            return go(Action::SetCasState);
        }
        locals_.ran = true;
        --future_.openCalls;
        go(Action::RunClearRunner);
    }

    void RunClearRunner() {
        future_.runner = nobody;
        go(Action::RunReloadState);
    }

    // Read after the runner is cleared: a canceller that has seen this runner is then seen here.
    void RunReloadState() {
        if (future_.phase == Phase::interrupting) {
            return go(Action::RunAwaitInterrupt);
        }
        future_.phase == Phase::interrupted ? afterCancellationInterrupt() : endRun();
    }

    // handlePossibleCancellationInterrupt()
    void RunAwaitInterrupt() { afterCancellationInterrupt(); }

    // R11
    void RunEndInterrupt() {
        self_.cancelInterrupts.erase(call_.future);
        endRun();
    }

    // Java answers from the read before.
    void ResetLoadState() { answer(future_.phase == Phase::fresh); }

    // The pool's getTask() and runWorker(), as far as they matter here.
    void WorkerClearInterrupt() {
        self_.clearInterrupt();
        endCall();
    }

    // set(), setException() and finishCompletion()

    void SetCasState() {
        if (future_.phase != Phase::fresh) {
            return afterCompletion();
        }
        future_.phase = Phase::completing;
        ++future_.endings;
        go(Action::SetStoreState);
    }

    void SetStoreState() {
        future_.outcome = thread_;
        future_.phase = locals_.fails ? Phase::exceptional : Phase::normal;
        go(Action::FinishLoadWaiters);
    }

    void FinishLoadWaiters() {
        future_.waiters.isEmpty() ? afterCompletion() : go(Action::FinishWakeWaiters);
    }

    void FinishWakeWaiters() {
        future_.waiters = {};
        afterCompletion();
    }

    // cancel()

    void CancelLoadState() {
        future_.phase == Phase::fresh ? go(Action::CancelCasState) : endCancel(false);
    }

    void CancelCasState() {
        if (future_.phase != Phase::fresh) {
            return endCancel(false);
        }
        future_.phase = call_.mayInterrupt ? Phase::interrupting : Phase::cancelled;
        ++future_.endings;
        go(call_.mayInterrupt ? Action::CancelLoadRunner : Action::FinishLoadWaiters);
    }

    void CancelLoadRunner() {
        locals_.runner = future_.runner;
        go(locals_.runner != nobody ? Action::CancelInterrupt : Action::CancelStoreState);
    }

    void CancelInterrupt() {
        state_.thread(locals_.runner).cancelInterrupts.insert(call_.future);
        locals_.runner = nobody;
        go(Action::CancelStoreState);
    }

    void CancelStoreState() {
        future_.phase = Phase::interrupted;
        go(Action::FinishLoadWaiters);
    }

    // get() and awaitDone()

    void GetLoadState() {
        locals_.beganDone = future_.phase != Phase::fresh;
        future_.phase > Phase::completing ? report() : go(Action::AwaitLoadState);
    }

    void AwaitLoadState() {
        locals_.isParked = false;
        if (future_.phase > Phase::completing) {
            return report();
        }
        // isDone() may have said yes already, so neither time out nor throw now.
        go(future_.phase == Phase::completing ? Action::AwaitYield : Action::AwaitCheckInterrupt);
    }

    void AwaitYield() { go(Action::AwaitLoadState); }

    void AwaitCheckInterrupt() {
        if (self_.isInterrupted()) {
            self_.clearInterrupt();
            return endGet({Answer::interruption});
        }
        if (!locals_.isQueued) {
            return go(Action::AwaitEnqueue);
        }
        if (locals_.isOverdue) {
            return go(Action::AwaitTimeOut);
        }
        locals_.isParked = true;
        go(Action::AwaitLoadState);
    }

    // It reads the state again before it parks, since the waiters may have been woken already.
    void AwaitEnqueue() {
        future_.waiters.insert(thread_);
        locals_.isQueued = true;
        go(Action::AwaitLoadState);
    }

    // There is one clock, and all time-outs are equally long.
    void AwaitParkExpires() {
        for (int thread = 0; thread < scenario_.clientCount(); ++thread) {
            ThreadState& waiter = state_.thread(thread);
            if (waiter.locals.isQueued || waiter.pc == Action::AwaitEnqueue) {
                waiter.locals.isOverdue = currentCall(scenario_, state_, thread).isTimed;
            }
        }
    }

    void AwaitTimeOut() {
        future_.phase > Phase::completing ? report() : endGet({Answer::timeOut});
    }

    // The other calls

    void IsDoneLoadState() { answer(future_.phase != Phase::fresh); }

    void Interrupt() {
        ThreadState& target = state_.thread(call_.client);
        target.cancelInterrupts = {};
        target.isInterruptedOutright = true;
        endCall();
    }

    void DropTask() {
        future_.isDropped = true;
        isRepaired_ && !future_.isSpent ? go(Action::DropLoadRunner) : endCall();  // R4
    }

    void DropLoadRunner() { future_.runner == nobody ? go(Action::CancelLoadState) : endCall(); }

private:
    void go(Action next) { self_.pc = next; }

    void endCall(Reply reply = {}) {
        self_.reply = reply;
        ++self_.call;
        beginCall(scenario_.callsOf(thread_), self_);
    }

    void answer(bool isYes) { endCall({isYes ? Answer::yes : Answer::no}); }

    void afterCancellationInterrupt() {
        const bool runsAsTask = call_.method == Method::execute || call_.method == Method::work;
        isRepaired_&& runsAsTask ? go(Action::RunEndInterrupt) : endRun();
    }

    void endRun() {
        switch (call_.method) {
            case Method::work:
                return go(Action::WorkerClearInterrupt);
            case Method::runAndReset:
                return locals_.ran ? go(Action::ResetLoadState) : answer(false);
            default:
                return endCall();
        }
    }

    void endCancel(bool hasCancelled) {
        call_.method == Method::drop ? endCall() : answer(hasCancelled);
    }

    void afterCompletion() {
        switch (call_.method) {
            case Method::set:
            case Method::setException:
                return endCall();
            case Method::cancel:
            case Method::drop:
                return endCancel(true);
            default:
                return go(Action::RunClearRunner);
        }
    }

    void report() {
        if (future_.phase >= Phase::cancelled) {
            return endGet({Answer::cancellation});
        }
        endGet({future_.phase == Phase::normal ? Answer::value : Answer::failure, future_.outcome});
    }

    // With removeWaiter(), which no other thread can tell from a wake-up that comes too late.
    void endGet(Reply reply) {
        future_.waiters.erase(thread_);
        reply.beganDone = locals_.beganDone;
        endCall(reply);
    }

    const FutureScenario& scenario_;
    bool isRepaired_;
    State& state_;
    std::int8_t thread_;
    const FutureCall& call_;
    ThreadState& self_;
    Locals& locals_;
    FutureState& future_;
};

}  // namespace

State initialStateOf(const FutureScenario& scenario) {
    State state;
    for (int thread = 0; thread < scenario.threadCount(); ++thread) {
        beginCall(scenario.callsOf(thread), state.thread(thread));
    }
    return state;
}

std::optional<Action> enabledAction(const FutureScenario& scenario, const State& state,
                                    int thread) {
    const ThreadState& self = state.thread(thread);
    if (self.pc == Action::None) {
        return std::nullopt;
    }
    const FutureCall& call = currentCall(scenario, state, thread);
    const FutureState& future = state.future(call.future);
    const bool sleeps = self.locals.isParked && future.waiters.contains(thread) &&
                        !self.isInterrupted() && !self.locals.isOverdue;
    if (sleeps) {
        return call.isTimed ? std::optional(Action::AwaitParkExpires) : std::nullopt;
    }
    const bool blocks = scenario.future(call.future).behaviour == TaskBehaviour::blocks;
    const bool waits =
        (self.pc == Action::RunCall && blocks && !self.isInterrupted()) ||
        (self.pc == Action::RunAwaitInterrupt && future.phase == Phase::interrupting) ||
        (self.pc == Action::AwaitYield && future.phase == Phase::completing);
    return waits ? std::nullopt : std::optional(self.pc);
}

void take(Action action, const FutureScenario& scenario, Semantics semantics, State& state,
          int thread) {
#define TPE_METHOD(name, touch) &Caller::name,
    static constexpr std::array methods{TPE_FUTURE_ACTIONS(TPE_METHOD)};
#undef TPE_METHOD
    state.thread(thread).reply = {};
    Caller caller(scenario, semantics, state, thread);
    (caller.*methods.at(static_cast<std::size_t>(action)))();
}

}  // namespace tpe::model::future
