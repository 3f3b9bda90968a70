// ScheduledFutureTask's cancel, and purge.

#include "model/timers/step_builder.hpp"

namespace tpe::model::timers {

// A client needs the future first, and a schedule that was rejected has given none.
void CancelFuture(StepBuilder& step) {
    if (step.isIn(CallKind::cancel)) {
        step.await(step.model.isScheduled(step.state, step.self.timer));
        if (step.state.pool.fate[step.self.timer] == Fate::rejected) {
            step.loadFuture();
            return leave(step);
        }
    }
    if (step.cancel(step.self.timer)) {
        step.go(Action::CancelLoadPolicy);
    } else {
        leave(step);
    }
}

void CancelLoadPolicy(StepBuilder& step) {
    if (step.load(Policy::removeOnCancel)) {
        step.go(Action::CancelRemove);
    } else if (step.repaired()) {  // R8
        step.go(Action::CancelLoadCtl);
    } else {
        leave(step);
    }
}

void CancelLoadCtl(StepBuilder& step) {
    if (step.isShutdown()) {
        step.go(Action::CancelRemove);
    } else {
        leave(step);
    }
}

// Java first peeks at heapIndex, and skips a remove that would find nothing.
void CancelRemove(StepBuilder& step) {
    step.remove();
    tryTerminate(step, AfterPool::leave);
}

void PurgeTimers(StepBuilder& step) {
    step.removeIf(
        [&](int timer) { return step.state.timers[timer].future == FutureState::cancelled; });
    tryTerminate(step, AfterPool::leave);
}

}  // namespace tpe::model::timers
