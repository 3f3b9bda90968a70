// A worker's life: runWorker, getTask and processWorkerExit.

#include <utility>

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

// A hook is an action only in a scenario in which it may throw.
Action beforeTask(const StepBuilder& step) {
    return step.model.scenario().faults.beforeExecute > 0 ? Action::RunWorkerBeforeExecute
                                                          : Action::RunWorkerBeginTask;
}

Action afterTask(const StepBuilder& step) {
    return step.model.scenario().faults.afterExecute > 0 ? Action::RunWorkerAfterExecute
                                                         : Action::RunWorkerUnlock;
}

void askQueue(StepBuilder& step) {
    const bool handoff = step.pool().queue == QueueKind::handoff;
    step.go(handoff ? Action::GetTaskAwaitHandoff : Action::GetTaskTake);
}

void waitForTask(StepBuilder& step) {
    step.self.timedOut = false;
    if (step.self.timed && step.model.setsKeepAlive()) {
        step.go(Action::GetTaskLoadKeepAlive);
    } else {
        askQueue(step);
    }
}

void afterWait(StepBuilder& step, Outcome outcome) {
    step.self.timed = false;
    step.self.expiresAtOnce = false;
    step.self.timedOut = outcome == Outcome::timedOut;
    step.go(outcome == Outcome::ok ? Action::RunWorkerLock : Action::GetTaskLoadCtl);
}

void retire(StepBuilder& step) {
    step.self.timed = false;
    step.go(Action::GetTaskRetire, step.self.seen);
}

void leave(StepBuilder& step) {
    step.self.timedOut = false;
    step.go(Action::WorkerExitLock);
}

void replaceIfBelow(StepBuilder& step, Int least) {
    if (step.self.seen.workerCount >= least) {
        finish(step);
    } else {
        addWorker(step, Bound::max, AfterAddWorker::finish);
    }
}

}  // namespace

void RunWorkerAllowInterrupts(StepBuilder& step) {
    step.unlockWorker(step.slot);
    step.go(step.self.task == none ? Action::GetTaskLoadCtl : Action::RunWorkerLock);
}

void RunWorkerLock(StepBuilder& step) {
    step.lockOwnWorker();
    step.go(Action::RunWorkerCheckStop);
}

void RunWorkerCheckStop(StepBuilder& step) {
    const bool stopping = step.loadCtl().runState >= RunState::stop;
    step.go(stopping ? Action::RunWorkerCheckFlag : Action::RunWorkerClearFlag);
}

void RunWorkerClearFlag(StepBuilder& step) {
    step.go(step.clearOwnInterrupt() ? Action::RunWorkerRecheckStop : beforeTask(step));
}

void RunWorkerRecheckStop(StepBuilder& step) {
    const bool stopping = step.loadCtl().runState >= RunState::stop;
    step.go(stopping ? Action::RunWorkerCheckFlag : beforeTask(step));
}

void RunWorkerCheckFlag(StepBuilder& step) {
    const bool interrupted = step.isInterrupted(step.slot);
    step.go(interrupted ? beforeTask(step) : Action::RunWorkerInterruptSelf);
}

void RunWorkerInterruptSelf(StepBuilder& step) {
    step.interrupt(step.slot);
    step.go(beforeTask(step));
}

void RunWorkerBeforeExecute(StepBuilder& step) {
    if (step.runBeforeExecute()) {
        step.go(Action::RunWorkerBeginTask);
        return;
    }
    step.settle(std::exchange(step.self.task, none), Fate::skipped);
    step.self.abrupt = true;
    step.go(Action::RunWorkerUnlock);
}

void RunWorkerBeginTask(StepBuilder& step) {
    step.beginTask();
    step.go(Action::RunWorkerEndTask);
}

void RunWorkerEndTask(StepBuilder& step) {
    step.self.abrupt = !step.endTask();
    step.self.task = none;
    step.go(afterTask(step));
}

// If it throws after a good task, Java calls it once more, and the worker ends whatever it does
// then.
void RunWorkerAfterExecute(StepBuilder& step) {
    if (!step.runAfterExecute()) {
        step.self.abrupt = true;
    }
    step.go(Action::RunWorkerUnlock);
}

void RunWorkerUnlock(StepBuilder& step) {
    step.unlockWorker(step.slot);
    step.go(step.self.abrupt ? Action::WorkerExitDecrement : Action::GetTaskLoadCtl);
}

void GetTaskLoadCtl(StepBuilder& step) {
    const Ctl ctl = step.loadCtl();
    if (ctl.runState >= RunState::stop) {
        step.go(Action::GetTaskDecrement);
    } else if (ctl.runState == RunState::shutdown) {
        step.go(Action::GetTaskCheckQueue, ctl);
    } else {
        step.go(Action::GetTaskLoadCoreTimeOut, ctl);
    }
}

void GetTaskCheckQueue(StepBuilder& step) {
    if (step.queueIsEmpty()) {
        step.go(Action::GetTaskDecrement);
    } else {
        step.go(Action::GetTaskLoadCoreTimeOut, step.self.seen);
    }
}

void GetTaskDecrement(StepBuilder& step) {
    step.decrementWorkerCount();
    leave(step);
}

void GetTaskLoadCoreTimeOut(StepBuilder& step) {
    step.self.timed = step.loadCoreTimeOut();
    step.go(step.self.timed ? Action::GetTaskLoadMax : Action::GetTaskLoadCore, step.self.seen);
}

void GetTaskLoadCore(StepBuilder& step) {
    step.self.timed = step.self.seen.workerCount > step.loadCore();
    step.go(Action::GetTaskLoadMax, step.self.seen);
}

void GetTaskLoadMax(StepBuilder& step) {
    const Int count = step.self.seen.workerCount;
    const bool surplus = count > step.loadMax() || (step.self.timed && step.self.timedOut);
    if (!surplus) {
        waitForTask(step);
    } else if (count > 1) {
        retire(step);
    } else {
        step.go(Action::GetTaskCheckLastWorker, step.self.seen);
    }
}

void GetTaskCheckLastWorker(StepBuilder& step) {
    if (step.queueIsEmpty()) {
        retire(step);
    } else {
        waitForTask(step);
    }
}

void GetTaskRetire(StepBuilder& step) {
    if (step.casCtl(step.self.seen, StepBuilder::plus(step.self.seen, -1))) {
        leave(step);
    } else {
        step.go(Action::GetTaskLoadCtl);
    }
}

void GetTaskLoadKeepAlive(StepBuilder& step) {
    step.self.expiresAtOnce = step.loadKeepAlive() == 0;
    askQueue(step);
}

void GetTaskTake(StepBuilder& step) {
    afterWait(step, step.take());
}

void GetTaskAwaitHandoff(StepBuilder& step) {
    step.awaitHandoff();
    step.go(Action::GetTaskReceive);
}

void GetTaskReceive(StepBuilder& step) {
    afterWait(step, step.receive());
}

void WorkerExitDecrement(StepBuilder& step) {
    step.decrementWorkerCount();
    leave(step);
}

void WorkerExitLock(StepBuilder& step) {
    step.lockMain();
    step.state.workers.erase(step.slot);
    step.go(Action::WorkerExitUnlock);
}

void WorkerExitUnlock(StepBuilder& step) {
    step.unlockMain();
    tryTerminate(step, AfterTryTerminate::workerExit);
}

void WorkerExitLoadCtl(StepBuilder& step) {
    const Ctl ctl = step.loadCtl();
    if (ctl.runState >= RunState::stop) {
        finish(step);
    } else if (std::exchange(step.self.abrupt, false)) {
        addWorker(step, Bound::max, AfterAddWorker::finish);
    } else {
        step.go(Action::WorkerExitLoadCoreTimeOut, ctl);
    }
}

void WorkerExitLoadCoreTimeOut(StepBuilder& step) {
    const bool allowed = step.loadCoreTimeOut();
    step.go(allowed ? Action::WorkerExitCheckQueue : Action::WorkerExitLoadCore, step.self.seen);
}

void WorkerExitLoadCore(StepBuilder& step) {
    if (const Int core = step.loadCore(); core == 0) {
        step.go(Action::WorkerExitCheckQueue, step.self.seen);
    } else {
        replaceIfBelow(step, core);
    }
}

void WorkerExitCheckQueue(StepBuilder& step) {
    replaceIfBelow(step, step.queueIsEmpty() ? 0 : 1);
}

}  // namespace tpe::model::detail
