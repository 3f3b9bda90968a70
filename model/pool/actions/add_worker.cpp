// addWorker and addWorkerFailed.

#include <utility>

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

void returnFromAddWorker(StepBuilder& step, bool started) {
    step.self.coreBound = false;
    step.self.worker = none;
    switch (std::exchange(step.self.afterAddWorker, AfterAddWorker::finish)) {
        case AfterAddWorker::finish:
            return finish(step);
        case AfterAddWorker::offer:
            return started ? finish(step) : step.go(Action::ExecuteReloadCtl);
        case AfterAddWorker::reject:
            return started ? finish(step) : reject(step);
        case AfterAddWorker::setCore:
            return started ? step.go(Action::SetCoreCheckQueue) : finish(step);
        case AfterAddWorker::close:
            return step.go(started ? Action::CloseLock : Action::RescueLock);
    }
}

void loadBound(StepBuilder& step, Ctl ctl) {
    step.go(step.self.coreBound ? Action::AddWorkerLoadCore : Action::AddWorkerLoadMax, ctl);
}

void reserveIfBelow(StepBuilder& step, Int bound) {
    constexpr int countMask = (1 << 29) - 1;
    const Int effective = step.repaired() ? bound : bound & countMask;  // R6
    if (step.self.seen.workerCount >= effective) {
        returnFromAddWorker(step, false);
    } else {
        step.go(Action::AddWorkerReserveSlot, step.self.seen);
    }
}

}  // namespace

void addWorker(StepBuilder& step, Bound bound, AfterAddWorker after) {
    step.self.coreBound = bound == Bound::core;
    step.self.afterAddWorker = after;
    step.go(Action::AddWorkerLoadCtl);
}

// The exception tells a submitter that its task was refused. Only close catches it.
void throwToCaller(StepBuilder& step) {
    if (step.self.task != none) {
        step.settle(std::exchange(step.self.task, none), Fate::rejected);
    }
    if (step.self.afterAddWorker != AfterAddWorker::close) {
        step.self.afterAddWorker = AfterAddWorker::finish;
    }
}

// Also the re-read after a failed CAS, from which Java goes on in the same way.
void AddWorkerLoadCtl(StepBuilder& step) {
    const Ctl ctl = step.loadCtl();
    if (ctl.runState == RunState::running) {
        loadBound(step, ctl);
    } else if (ctl.runState >= RunState::stop || step.self.task != none) {
        returnFromAddWorker(step, false);
    } else {
        step.go(Action::AddWorkerCheckQueue, ctl);
    }
}

void AddWorkerCheckQueue(StepBuilder& step) {
    if (step.queueIsEmpty()) {
        returnFromAddWorker(step, false);
    } else {
        loadBound(step, step.self.seen);
    }
}

void AddWorkerLoadCore(StepBuilder& step) {
    reserveIfBelow(step, step.loadCore());
}

void AddWorkerLoadMax(StepBuilder& step) {
    reserveIfBelow(step, step.loadMax());
}

void AddWorkerReserveSlot(StepBuilder& step) {
    if (step.casCtl(step.self.seen, StepBuilder::plus(step.self.seen, 1))) {
        step.self.coreBound = false;
        step.go(Action::AddWorkerNewThread);
    } else {
        step.go(Action::AddWorkerLoadCtl);
    }
}

void AddWorkerNewThread(StepBuilder& step) {
    step.self.worker = step.newThread();
    step.go(step.self.worker == none ? Action::AddWorkerFailedLock : Action::AddWorkerLock);
}

void AddWorkerLock(StepBuilder& step) {
    step.lockMain();
    step.go(Action::AddWorkerRecheck);
}

void AddWorkerRecheck(StepBuilder& step) {
    const auto runState = step.loadCtl().runState;
    const bool admitsAfterShutdown = step.repaired() || step.self.task == none;  // R1
    if (runState == RunState::running || (runState < RunState::stop && admitsAfterShutdown)) {
        step.state.workers.insert(step.self.worker);
    }
    step.go(Action::AddWorkerUnlock);
}

void AddWorkerUnlock(StepBuilder& step) {
    step.unlockMain();
    const bool added = step.state.workers.contains(step.self.worker);
    step.go(added ? Action::AddWorkerStartThread : Action::AddWorkerFailedLock);
}

void AddWorkerStartThread(StepBuilder& step) {
    if (step.startThread(step.self.worker)) {
        returnFromAddWorker(step, true);
        return;
    }
    throwToCaller(step);
    step.go(Action::AddWorkerFailedLock);
}

void AddWorkerFailedLock(StepBuilder& step) {
    step.lockMain();
    if (const Int worker = std::exchange(step.self.worker, none); worker != none) {
        step.state.workers.erase(worker);
        step.freeSlot(worker);
    }
    step.go(Action::AddWorkerFailedDecrement);
}

void AddWorkerFailedDecrement(StepBuilder& step) {
    step.decrementWorkerCount();
    if (step.repaired()) {  // R5
        signalIfAThreadIsInClose(step);
    }
    tryTerminate(step, AfterTryTerminate::addWorkerFailed);
}

void AddWorkerFailedUnlock(StepBuilder& step) {
    step.unlockMain();
    returnFromAddWorker(step, false);
}

}  // namespace tpe::model::detail
