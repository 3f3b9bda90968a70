// close and the destructor. Under `repaired` they see to it that the queue is worked off (R5).

#include <utility>

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

// The half of isStalled that needs no look at the queue.
bool lacksWorkers(Ctl ctl) {
    return ctl.runState < RunState::stop && ctl.workerCount == 0;
}

void awaitSignal(StepBuilder& step) {
    step.go(takeInterrupt(step) ? Action::CloseUnlockInterrupted : Action::CloseWait);
}

}  // namespace

void CloseCheckTerminated(StepBuilder& step) {
    if (step.loadCtl().runState == RunState::terminated) {
        awaitClosed(step);
    } else {
        step.go(Action::ShutdownLock);
    }
}

// A worker would wait for itself.
void awaitClosed(StepBuilder& step) {
    step.go(runsOnAWorker(step) ? Action::CloseReturn : Action::CloseLock);
}

// The head of close's loop.
void CloseLock(StepBuilder& step) {
    step.await(!hasDeputy(step));
    step.lockMain();
    step.go(Action::CloseLoadCtl);
}

void CloseLoadCtl(StepBuilder& step) {
    const Ctl ctl = step.loadCtl();
    if (ctl.runState == RunState::terminated) {
        step.go(Action::CloseUnlock);
    } else if (step.repaired() && lacksWorkers(ctl)) {  // R5
        step.go(Action::CloseCheckQueue);
    } else {
        awaitSignal(step);
    }
}

void CloseCheckQueue(StepBuilder& step) {
    if (step.queueIsEmpty()) {
        awaitSignal(step);
    } else {
        step.go(Action::CloseUnlockToRescue);
    }
}

void CloseWait(StepBuilder& step) {
    step.unlockMain();
    step.go(Action::CloseWake);
}

// A signal wins over an interrupt, whose flag then stays set.
void CloseWake(StepBuilder& step) {
    step.lockMain();
    if (takeSignal(step) || step.state.ctl.runState == RunState::terminated) {
        step.go(step.repaired() ? Action::CloseUnlockToRetry : Action::CloseLoadCtl);
    } else {
        step.await(takeInterrupt(step));
        step.go(Action::CloseUnlockInterrupted);
    }
}

void CloseUnlockToRetry(StepBuilder& step) {
    step.unlockMain();
    step.go(Action::CloseLock);
}

void CloseUnlockInterrupted(StepBuilder& step) {
    step.unlockMain();
    const bool keepsWaiting = step.repaired() && step.call().kind == CallKind::destroy;  // R11
    step.go(step.self.wasInterrupted || keepsWaiting ? Action::CloseLock : Action::ShutdownLock);
    step.self.wasInterrupted = true;
}

void CloseUnlockToRescue(StepBuilder& step) {
    step.unlockMain();
    addWorker(step, Bound::max, AfterAddWorker::close);
}

void CloseUnlock(StepBuilder& step) {
    step.unlockMain();
    step.go(Action::CloseJoin);
}

// All of joinThreads, which only reads under mainLock.
void CloseJoin(StepBuilder& step) {
    step.await(ownThreadsHaveEnded(step) && step.state.mainLock == none);
    step.endClose();
    finish(step);
}

void CloseReturn(StepBuilder& step) {
    step.endClose();
    finish(step);
}

void InterruptClose(StepBuilder& step) {
    step.interruptClose();
    finish(step);
}

// workOnThisThread, when no other thread could be started.
void RescueLock(StepBuilder& step) {
    step.lockMain();
    step.go(takeInterrupt(step) ? Action::CloseUnlockInterrupted : Action::RescueLoadCtl);
}

void RescueLoadCtl(StepBuilder& step) {
    if (const Ctl ctl = step.loadCtl(); lacksWorkers(ctl)) {
        step.go(Action::RescueCheckQueue, ctl);
    } else {
        step.go(Action::CloseUnlockToRetry);
    }
}

void RescueCheckQueue(StepBuilder& step) {
    if (step.queueIsEmpty()) {
        step.go(Action::CloseUnlockToRetry);
    } else {
        step.go(Action::RescueReserveSlot, step.self.seen);
    }
}

void RescueReserveSlot(StepBuilder& step) {
    if (step.casCtl(step.self.seen, StepBuilder::plus(step.self.seen, 1))) {
        step.self.worker = step.newWorker();
        step.state.workers.insert(step.self.worker);
        step.go(Action::RescueUnlock);
    } else {
        step.go(Action::CloseUnlockToRetry);
    }
}

// The worker's actions are its slot's. The client goes on when they are over.
void RescueUnlock(StepBuilder& step) {
    step.unlockMain();
    const Int worker = std::exchange(step.self.worker, none);
    step.startWorker(worker);
    lendThread(step, worker);
    step.go(Action::CloseLock);
}

}  // namespace tpe::model::detail
