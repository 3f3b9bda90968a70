// execute, remove, purge and the four rejection policies.

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {

void ExecuteLoadCtl(StepBuilder& step) {
    step.go(Action::ExecuteLoadCore, step.loadCtl());
}

void ExecuteLoadCore(StepBuilder& step) {
    if (step.self.seen.workerCount < step.loadCore()) {
        addWorker(step, Bound::core, AfterAddWorker::offer);
    } else {
        offerOrGrow(step, step.self.seen);
    }
}

void ExecuteReloadCtl(StepBuilder& step) {
    offerOrGrow(step, step.loadCtl());
}

void offerOrGrow(StepBuilder& step, Ctl ctl) {
    if (ctl.runState == RunState::running) {
        step.go(Action::ExecuteOffer);
    } else {
        addWorker(step, Bound::max, AfterAddWorker::reject);
    }
}

void ExecuteOffer(StepBuilder& step) {
    if (step.offer(step.self.task)) {
        step.go(Action::ExecuteRecheck);
    } else {
        addWorker(step, Bound::max, AfterAddWorker::reject);
    }
}

void ExecuteRecheck(StepBuilder& step) {
    const Ctl recheck = step.loadCtl();
    if (recheck.runState != RunState::running) {
        step.go(Action::ExecuteTakeBack, recheck);
    } else if (recheck.workerCount == 0) {
        step.self.task = none;
        addWorker(step, Bound::max, AfterAddWorker::finish);
    } else {
        finish(step);
    }
}

void ExecuteTakeBack(StepBuilder& step) {
    if (step.remove(step.self.task)) {
        tryTerminate(step, AfterTryTerminate::reject);
        return;
    }
    step.self.task = none;
    const bool noWorker = step.self.seen.workerCount == 0;
    tryTerminate(step, noWorker ? AfterTryTerminate::addWorker : AfterTryTerminate::finish);
}

void RemoveTask(StepBuilder& step) {
    if (step.remove(step.call().task)) {
        step.settle(step.call().task, Fate::removed);
    }
    tryTerminate(step, AfterTryTerminate::finish);
}

void PurgeQueue(StepBuilder& step) {
    step.purge();
    tryTerminate(step, AfterTryTerminate::finish);
}

void reject(StepBuilder& step) {
    switch (step.pool().policy) {
        case Policy::abort:
            return step.go(Action::AbortLock);
        case Policy::callerRuns:
            return step.go(Action::CallerRunsLoadCtl);
        case Policy::discard:
            return step.go(Action::DiscardTask);
        case Policy::discardOldest:
            return step.go(Action::DiscardOldestLoadCtl);
    }
}

// The exception's message holds toString(), which takes mainLock.
void AbortLock(StepBuilder& step) {
    step.lockMain();
    step.go(Action::AbortUnlock);
}

void AbortUnlock(StepBuilder& step) {
    step.unlockMain();
    step.go(Action::RejectTask);
}

void RejectTask(StepBuilder& step) {
    step.policyActs(Fate::rejected);
    finish(step);
}

void DiscardTask(StepBuilder& step) {
    step.policyActs(Fate::discarded);
    finish(step);
}

void CallerRunsLoadCtl(StepBuilder& step) {
    const bool running = step.loadCtl().runState == RunState::running;
    step.go(running ? Action::CallerRunsBeginTask : Action::DiscardTask);
}

void CallerRunsBeginTask(StepBuilder& step) {
    step.beginTask();
    step.go(Action::CallerRunsEndTask);
}

void CallerRunsEndTask(StepBuilder& step) {
    step.endTask();
    finish(step);
}

// The head of the policy's loop. A retry that fails comes back here.
void DiscardOldestLoadCtl(StepBuilder& step) {
    if (step.loadCtl().runState != RunState::running) {
        step.go(Action::DiscardTask);
    } else {
        step.go(step.self.nothingDiscarded ? Action::RejectTask : Action::DiscardOldestPoll);
    }
    step.self.nothingDiscarded = false;
}

void DiscardOldestPoll(StepBuilder& step) {
    const Int oldest = step.poll();
    // A queue that can hold a task has room now. A hand-off may never have any.
    step.self.nothingDiscarded = oldest == none && step.pool().queue == QueueKind::handoff;
    if (oldest != none) {
        step.settle(oldest, Fate::discarded);
    }
    if (step.repaired()) {  // R2
        tryTerminate(step, AfterTryTerminate::execute);
    } else {
        step.go(Action::ExecuteLoadCtl);
    }
}

}  // namespace tpe::model::detail
