// interruptIdleWorkers and interruptWorkers. `workers` is a hash set, so any order is possible.

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

Int pickUnvisited(StepBuilder& step) {
    SlotSet& unvisited = step.self.unvisited;
    step.self.worker = unvisited.nth(step.choose(unvisited.size()));
    unvisited.erase(step.self.worker);
    return step.self.worker;
}

bool isOnlyOne(const StepBuilder& step) {
    return step.self.afterTryTerminate != AfterTryTerminate::notCalled;
}

void nextIdleWorker(StepBuilder& step) {
    step.self.worker = none;
    if (!step.self.unvisited.empty()) {
        step.go(Action::InterruptIdleCheckFlag);
    } else if (step.self.afterTryTerminate == AfterTryTerminate::addWorkerFailed) {
        returnFromTryTerminate(step);
    } else if (!isOnlyOne(step) && isOrderlyShutdown(step)) {
        step.go(Action::ShutdownUnlock);
    } else {
        step.go(Action::InterruptIdleUnlock);
    }
}

void nextWorker(StepBuilder& step) {
    step.self.worker = none;
    step.go(step.self.unvisited.empty() ? Action::DrainQueue : Action::InterruptAllCheckStarted);
}

}  // namespace

void visitIdleWorkers(StepBuilder& step) {
    step.self.unvisited = step.state.workers;
    nextIdleWorker(step);
}

void InterruptIdleLock(StepBuilder& step) {
    step.lockMain();
    visitIdleWorkers(step);
}

void InterruptIdleCheckFlag(StepBuilder& step) {
    const Int worker = pickUnvisited(step);
    if (isOnlyOne(step)) {
        step.self.unvisited = {};
    }
    if (step.isInterrupted(worker)) {
        nextIdleWorker(step);
    } else {
        step.go(Action::InterruptIdleTryLock);
    }
}

void InterruptIdleTryLock(StepBuilder& step) {
    if (step.tryLockWorker(step.self.worker)) {
        step.go(Action::InterruptIdleSetFlag);
    } else {
        nextIdleWorker(step);
    }
}

void InterruptIdleSetFlag(StepBuilder& step) {
    step.interrupt(step.self.worker);
    step.go(Action::InterruptIdleUnlockWorker);
}

void InterruptIdleUnlockWorker(StepBuilder& step) {
    step.unlockWorker(step.self.worker);
    nextIdleWorker(step);
}

void InterruptIdleUnlock(StepBuilder& step) {
    step.unlockMain();
    returnFromTryTerminate(step);
}

void visitAllWorkers(StepBuilder& step) {
    step.self.unvisited = step.state.workers;
    nextWorker(step);
}

void InterruptAllCheckStarted(StepBuilder& step) {
    if (step.loadWorkerLock(pickUnvisited(step)) == WorkerLock::notStarted) {
        nextWorker(step);
    } else {
        step.go(Action::InterruptAllCheckFlag);
    }
}

void InterruptAllCheckFlag(StepBuilder& step) {
    if (step.isInterrupted(step.self.worker)) {
        nextWorker(step);
    } else {
        step.go(Action::InterruptAllSetFlag);
    }
}

void InterruptAllSetFlag(StepBuilder& step) {
    step.interrupt(step.self.worker);
    nextWorker(step);
}

}  // namespace tpe::model::detail
