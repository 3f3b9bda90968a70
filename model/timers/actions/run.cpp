// ScheduledFutureTask's run, and reExecutePeriodic.

#include <utility>

#include "model/timers/step_builder.hpp"

namespace tpe::model::timers {

void returnToRun(StepBuilder& step, bool canRun) {
    step.go(canRun ? Action::RunCheckFuture : Action::CancelFuture);
}

// FutureTask would also refuse a second runner. The model shows that none comes.
void RunCheckFuture(StepBuilder& step) {
    if (step.loadFuture() == FutureState::pending) {
        step.go(Action::RunBeginTask);
    } else {
        leave(step);
    }
}

void RunBeginTask(StepBuilder& step) {
    step.beginTask();
    step.go(Action::RunEndTask);
}

void RunEndTask(StepBuilder& step) {
    const bool hasReturned = step.endTask();
    step.go(hasReturned && step.spec().isPeriodic() ? Action::RunReset : Action::RunSetOutcome);
}

void RunSetOutcome(StepBuilder& step) {
    step.complete(step.spec().throws ? FutureState::failed : FutureState::succeeded);
    leave(step);
}

// The end of runAndReset, and setNextRunTime. Nobody else reads the time of a running timer.
void RunReset(StepBuilder& step) {
    if (step.loadFuture() != FutureState::pending) {
        leave(step);
    } else if (step.spec().repeat == Repeat::withFixedDelay) {
        step.go(Action::RunReadClock);
    } else {
        step.timer().time = static_cast<Time>(step.timer().time + step.spec().period);
        canRunInCurrentRunState(step, AfterCanRun::reExecute);
    }
}

void RunReadClock(StepBuilder& step) {
    step.timer().time = step.triggerTime(step.spec().period);
    canRunInCurrentRunState(step, AfterCanRun::reExecute);
}

void returnToReExecute(StepBuilder& step, bool canRun) {
    step.go(canRun ? Action::ReExecuteAdd : Action::CancelFuture);
}

void ReExecuteAdd(StepBuilder& step) {
    step.add();
    if (step.repaired()) {  // R8
        step.go(Action::ReExecuteCheckCancelled);
    } else {
        canRunInCurrentRunState(step, AfterCanRun::reExecuteRecheck);
    }
}

void ReExecuteCheckCancelled(StepBuilder& step) {
    step.self.sawCancelled = step.loadFuture() == FutureState::cancelled;
    canRunInCurrentRunState(step, AfterCanRun::reExecuteRecheck);
}

void returnToReExecuteRecheck(StepBuilder& step, bool canRun) {
    const bool isCancelled = std::exchange(step.self.sawCancelled, false);
    step.go(canRun && !isCancelled ? Action::EnsurePrestartLoadCtl : Action::ReExecuteRemove);
}

void ReExecuteRemove(StepBuilder& step) {
    tryTerminate(step, step.remove() ? AfterPool::cancel : AfterPool::ensurePrestart);
}

}  // namespace tpe::model::timers
