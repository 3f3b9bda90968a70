// tryTerminate, shutdown, shutdownNow and awaitTermination.

#include <utility>

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

// addWorkerFailed calls tryTerminate with mainLock held, and re-entering it is no action.
bool holdsMainLockAlready(const StepBuilder& step) {
    return step.self.afterTryTerminate == AfterTryTerminate::addWorkerFailed;
}

void terminateOrWakeOne(StepBuilder& step, Ctl ctl) {
    const bool nested = holdsMainLockAlready(step);
    if (ctl.workerCount == 0) {
        step.go(nested ? Action::TryTerminateTidy : Action::TryTerminateLock, ctl);
    } else if (nested) {
        visitIdleWorkers(step);
    } else {
        step.go(Action::InterruptIdleLock);
    }
}

RunState targetRunState(const StepBuilder& step) {
    return isOrderlyShutdown(step) ? RunState::shutdown : RunState::stop;
}

void afterAdvance(StepBuilder& step) {
    if (isOrderlyShutdown(step)) {
        visitIdleWorkers(step);
    } else {
        visitAllWorkers(step);
    }
}

// close drops the tasks. Nobody has asked a destructor for that (R11).
void drainQueue(StepBuilder& step) {
    if (!step.state.queue.empty() && step.call().kind == CallKind::destroy) {
        loseDrained(step);
    } else if (!step.state.queue.empty()) {
        holdDrained(step);
    }
    step.drain(step.call().kind == CallKind::close ? Fate::discarded : Fate::returned);
}

// What terminated() throws ends the call, unless something stands in its way.
void throwFromHook(StepBuilder& step) {
    if (holdsDrained(step) && step.repaired()) {  // R12
        return;
    }
    if (holdsDrained(step) && step.call().kind == CallKind::shutdownNow) {
        loseDrained(step);
    }
    throwToCaller(step);
    if (step.self.afterTryTerminate == AfterTryTerminate::close) {
        // Its shutdown has a finally block, and its shutdownNow has none.
        if (step.self.wasInterrupted) {
            step.self.afterTryTerminate = AfterTryTerminate::leaveClose;
        }
    } else if (!holdsMainLockAlready(step)) {
        step.self.afterTryTerminate = AfterTryTerminate::finish;
    }
}

}  // namespace

bool isOrderlyShutdown(const StepBuilder& step) {
    return step.call().kind == CallKind::shutdown ||
           (step.call().closes() && !step.self.wasInterrupted);
}

void tryTerminate(StepBuilder& step, AfterTryTerminate after) {
    step.self.afterTryTerminate = after;
    step.go(Action::TryTerminateLoadCtl);
}

void returnFromTryTerminate(StepBuilder& step) {
    switch (std::exchange(step.self.afterTryTerminate, AfterTryTerminate::notCalled)) {
        case AfterTryTerminate::notCalled:  // A setter's interruptIdleWorkers ends its call.
        case AfterTryTerminate::finish:
            return finish(step);
        case AfterTryTerminate::reject:
            return reject(step);
        case AfterTryTerminate::addWorker:
            return addWorker(step, Bound::max, AfterAddWorker::finish);
        case AfterTryTerminate::addWorkerFailed:
            return step.go(Action::AddWorkerFailedUnlock);
        case AfterTryTerminate::workerExit:
            return step.go(Action::WorkerExitLoadCtl);
        case AfterTryTerminate::execute:
            return step.go(Action::ExecuteLoadCtl);
        case AfterTryTerminate::close:
            return awaitClosed(step);
        case AfterTryTerminate::leaveClose:
            return step.go(Action::CloseReturn);
    }
}

void TryTerminateLoadCtl(StepBuilder& step) {
    const Ctl ctl = step.loadCtl();
    if (ctl.runState == RunState::running || ctl.runState >= RunState::tidying) {
        returnFromTryTerminate(step);
    } else if (ctl.runState < RunState::stop) {
        step.go(Action::TryTerminateCheckQueue, ctl);
    } else {
        terminateOrWakeOne(step, ctl);
    }
}

void TryTerminateCheckQueue(StepBuilder& step) {
    if (step.queueIsEmpty()) {
        terminateOrWakeOne(step, step.self.seen);
    } else {
        returnFromTryTerminate(step);
    }
}

void TryTerminateLock(StepBuilder& step) {
    step.lockMain();
    step.go(Action::TryTerminateTidy, step.self.seen);
}

void TryTerminateTidy(StepBuilder& step) {
    if (step.casCtl(step.self.seen, {RunState::tidying, 0})) {
        step.go(Action::TryTerminateRunHook);
    } else if (holdsMainLockAlready(step)) {
        step.go(Action::TryTerminateLoadCtl);
    } else {
        step.go(Action::TryTerminateUnlockToRetry);
    }
}

void TryTerminateRunHook(StepBuilder& step) {
    if (!step.runTerminatedHook()) {
        throwFromHook(step);
    }
    step.go(Action::TryTerminateSetTerminated);
}

void TryTerminateSetTerminated(StepBuilder& step) {
    step.storeCtl({RunState::terminated, 0});
    if (holdsMainLockAlready(step)) {
        returnFromTryTerminate(step);
    } else {
        step.go(Action::TryTerminateUnlock);
    }
}

void TryTerminateUnlock(StepBuilder& step) {
    step.unlockMain();
    returnFromTryTerminate(step);
}

void TryTerminateUnlockToRetry(StepBuilder& step) {
    step.unlockMain();
    step.go(Action::TryTerminateLoadCtl);
}

void ShutdownLock(StepBuilder& step) {
    step.lockMain();
    step.go(Action::ShutdownLoadCtl);
}

void ShutdownLoadCtl(StepBuilder& step) {
    if (const Ctl ctl = step.loadCtl(); ctl.runState >= targetRunState(step)) {
        afterAdvance(step);
    } else {
        step.go(Action::ShutdownAdvanceRunState, ctl);
    }
}

void ShutdownAdvanceRunState(StepBuilder& step) {
    if (step.casCtl(step.self.seen, {targetRunState(step), step.self.seen.workerCount})) {
        afterAdvance(step);
    } else {
        step.go(Action::ShutdownLoadCtl);
    }
}

void DrainQueue(StepBuilder& step) {
    drainQueue(step);
    step.go(Action::DrainCheckQueue);
}

void DrainCheckQueue(StepBuilder& step) {
    step.go(step.queueIsEmpty() ? Action::ShutdownUnlock : Action::DrainRest);
}

void DrainRest(StepBuilder& step) {
    drainQueue(step);
    step.go(Action::ShutdownUnlock);
}

void ShutdownUnlock(StepBuilder& step) {
    step.unlockMain();
    tryTerminate(step, step.call().closes() ? AfterTryTerminate::close : AfterTryTerminate::finish);
}

void AwaitLock(StepBuilder& step) {
    step.lockMain();
    step.go(Action::AwaitLoadCtl);
}

void AwaitLoadCtl(StepBuilder& step) {
    const bool terminated = step.loadCtl().runState == RunState::terminated;
    step.go(terminated ? Action::AwaitUnlock : Action::AwaitWait);
}

void AwaitWait(StepBuilder& step) {
    step.unlockMain();
    step.go(Action::AwaitWake);
}

void AwaitWake(StepBuilder& step) {
    step.await(step.state.ctl.runState == RunState::terminated || step.model.scenario().timeouts ||
               isSignalled(step));
    step.lockMain();
    step.go(Action::AwaitReloadCtl);
}

void AwaitReloadCtl(StepBuilder& step) {
    const bool terminated = step.loadCtl().runState == RunState::terminated;
    step.go(takeSignal(step) && !terminated ? Action::AwaitWait : Action::AwaitUnlock);
}

void AwaitUnlock(StepBuilder& step) {
    step.unlockMain();
    finish(step);
}

}  // namespace tpe::model::detail
