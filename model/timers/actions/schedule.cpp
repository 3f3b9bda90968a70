// schedule, delayedExecute, ensurePrestart and canRunInCurrentRunState.

#include <utility>

#include "model/timers/step_builder.hpp"

namespace tpe::model::timers {
namespace {

void returnFromCanRun(StepBuilder& step, bool canRun) {
    switch (std::exchange(step.self.afterCanRun, {})) {
        case AfterCanRun::delayedExecute:
            return returnToDelayedExecute(step, canRun);
        case AfterCanRun::run:
            return returnToRun(step, canRun);
        case AfterCanRun::reExecute:
            return returnToReExecute(step, canRun);
        case AfterCanRun::reExecuteRecheck:
            return returnToReExecuteRecheck(step, canRun);
    }
}

}  // namespace

void ScheduleReadClock(StepBuilder& step) {
    Timer& timer = step.timer();
    timer.time = step.triggerTime(step.spec().delay);
    timer.sequenceNumber = step.state.sequencer++;
    timer.notBefore = static_cast<Time>(step.state.now + step.spec().delay);
    step.go(Action::DelayedExecuteLoadCtl);
}

void DelayedExecuteLoadCtl(StepBuilder& step) {
    step.go(step.isShutdown() ? Action::RejectTimer : Action::DelayedExecuteAdd);
}

void DelayedExecuteAdd(StepBuilder& step) {
    step.add();
    if (step.repaired()) {  // R7
        step.self.firstTime = step.timer().time;
        step.go(Action::DelayedExecuteRecheck);
    } else {
        canRunInCurrentRunState(step, AfterCanRun::delayedExecute);
    }
}

void DelayedExecuteRecheck(StepBuilder& step) {
    if (step.isShutdown()) {
        step.go(Action::DelayedExecuteTakeBack);
    } else {
        step.self.firstTime = 0;
        canRunInCurrentRunState(step, AfterCanRun::delayedExecute);
    }
}

// A periodic timer that is back for its second run is past rejecting.
void DelayedExecuteTakeBack(StepBuilder& step) {
    const bool isTakenBack = step.remove(std::exchange(step.self.firstTime, 0));
    tryTerminate(step, isTakenBack ? AfterPool::reject : AfterPool::checkRunState);
}

void returnToDelayedExecute(StepBuilder& step, bool canRun) {
    step.go(canRun ? Action::EnsurePrestartLoadCtl : Action::DelayedExecuteRemove);
}

void DelayedExecuteRemove(StepBuilder& step) {
    tryTerminate(step, step.remove() ? AfterPool::cancel : AfterPool::ensurePrestart);
}

// The handler throws. The pool's model has the four policies.
void RejectTimer(StepBuilder& step) {
    step.reject();
    leave(step);
}

void EnsurePrestartLoadCtl(StepBuilder& step) {
    step.self.workerCount = step.loadCtl().workerCount;
    step.go(Action::EnsurePrestartLoadCore);
}

void EnsurePrestartLoadCore(StepBuilder& step) {
    const int workerCount = std::exchange(step.self.workerCount, 0);
    if (workerCount < step.loadCore()) {
        const bool looksAgain = step.repaired() && workerCount == 0;  // R13
        addWorker(step, /*core=*/true,
                  looksAgain ? AfterPool::reloadCoreUnlessStarted : AfterPool::leave);
    } else if (workerCount == 0) {
        addWorker(step, /*core=*/false);
    } else {
        leave(step);
    }
}

void EnsurePrestartReloadCore(StepBuilder& step) {
    if (step.loadCore() == 0) {
        addWorker(step, /*core=*/false);
    } else {
        leave(step);
    }
}

void canRunInCurrentRunState(StepBuilder& step, AfterCanRun after) {
    step.self.afterCanRun = after;
    step.go(Action::CanRunCheckShutdown);
}

void CanRunCheckShutdown(StepBuilder& step) {
    if (step.isShutdown()) {
        step.go(Action::CanRunCheckStop);
    } else {
        returnFromCanRun(step, true);
    }
}

void CanRunCheckStop(StepBuilder& step) {
    if (step.isStopped()) {
        returnFromCanRun(step, false);
    } else if (step.spec().isPeriodic()) {
        step.go(Action::CanRunLoadPeriodicPolicy);
    } else {
        step.go(Action::CanRunLoadDelayedPolicy);
    }
}

void CanRunLoadPeriodicPolicy(StepBuilder& step) {
    returnFromCanRun(step, step.load(Policy::continuePeriodic));
}

void CanRunLoadDelayedPolicy(StepBuilder& step) {
    if (step.load(Policy::executeDelayed)) {
        returnFromCanRun(step, true);
    } else {
        step.go(Action::CanRunReadClock);
    }
}

void CanRunReadClock(StepBuilder& step) {
    returnFromCanRun(step, step.timer().time <= step.triggerTime(0));
}

}  // namespace tpe::model::timers
