// onShutdown, and the setters of the policies.

#include <utility>

#include "model/timers/step_builder.hpp"

namespace tpe::model::timers {
namespace {

void endOnShutdown(StepBuilder& step) {
    tryTerminate(step,
                 step.isIn(CallKind::shutdown) ? AfterPool::unlockShutdown : AfterPool::leave);
}

}  // namespace

void OnShutdownLoadKeepDelayed(StepBuilder& step) {
    step.self.keepDelayed = step.load(Policy::executeDelayed);
    step.go(Action::OnShutdownLoadKeepPeriodic);
}

void OnShutdownLoadKeepPeriodic(StepBuilder& step) {
    step.self.keepPeriodic = step.load(Policy::continuePeriodic);
    step.go(Action::OnShutdownSweep);
}

// Java walks a snapshot of the queue, and removes and cancels one timer at a time.
void OnShutdownSweep(StepBuilder& step) {
    const bool keepDelayed = std::exchange(step.self.keepDelayed, false);
    const bool keepPeriodic = std::exchange(step.self.keepPeriodic, false);
    step.self.swept = step.removeIf([&](int timer) {
        return (step.model.timer(timer).isPeriodic() ? !keepPeriodic
                                                     : !keepDelayed && !step.state.isDue(timer)) ||
               step.state.timers[timer].future == FutureState::cancelled;
    });
    if (step.self.swept != 0) {
        step.go(Action::OnShutdownCancel);
    } else {
        endOnShutdown(step);
    }
}

void OnShutdownCancel(StepBuilder& step) {
    for (const int timer : SlotSet{std::exchange(step.self.swept, 0)}) {
        step.cancel(timer);
    }
    endOnShutdown(step);
}

void SetPolicyStore(StepBuilder& step) {
    const Call& call = step.call();
    step.store(call.policy, call.value);
    if (call.policy != Policy::removeOnCancel && !call.value) {
        step.go(Action::SetPolicyLoadCtl);
    } else {
        leave(step);
    }
}

void SetPolicyLoadCtl(StepBuilder& step) {
    if (step.isShutdown()) {
        step.go(Action::OnShutdownLoadKeepDelayed);
    } else {
        leave(step);
    }
}

}  // namespace tpe::model::timers
