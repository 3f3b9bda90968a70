// interruptIdleWorkers and interruptWorkers. `workers` is a hash set, so any order is possible.

#include "model/pool/turn.hpp"

namespace tpe::model::detail {
namespace {

int pickUnvisited(Turn& turn) {
    SlotSet& unvisited = turn.self.unvisited;
    turn.self.worker = unvisited.nth(turn.choose(unvisited.size()));
    unvisited.erase(turn.self.worker);
    return turn.self.worker;
}

bool isOnlyOne(const Turn& turn) {
    return turn.self.afterTryTerminate != AfterTryTerminate::notCalled;
}

void nextIdleWorker(Turn& turn) {
    turn.self.worker = none;
    if (!turn.self.unvisited.empty()) {
        turn.go(Action::InterruptIdleCheckFlag);
    } else if (turn.self.afterTryTerminate == AfterTryTerminate::addWorkerFailed) {
        returnFromTryTerminate(turn);
    } else if (!isOnlyOne(turn) && turn.call().kind == CallKind::shutdown) {
        turn.go(Action::ShutdownUnlock);
    } else {
        turn.go(Action::InterruptIdleUnlock);
    }
}

void nextWorker(Turn& turn) {
    turn.self.worker = none;
    turn.go(turn.self.unvisited.empty() ? Action::DrainQueue : Action::InterruptAllCheckStarted);
}

}  // namespace

void visitIdleWorkers(Turn& turn) {
    turn.self.unvisited = turn.state.workers;
    nextIdleWorker(turn);
}

void InterruptIdleLock(Turn& turn) {
    turn.lockMain();
    visitIdleWorkers(turn);
}

void InterruptIdleCheckFlag(Turn& turn) {
    const int worker = pickUnvisited(turn);
    if (isOnlyOne(turn)) {
        turn.self.unvisited = {};
    }
    if (turn.isInterrupted(worker)) {
        nextIdleWorker(turn);
    } else {
        turn.go(Action::InterruptIdleTryLock);
    }
}

void InterruptIdleTryLock(Turn& turn) {
    if (turn.tryLockWorker(turn.self.worker)) {
        turn.go(Action::InterruptIdleSetFlag);
    } else {
        nextIdleWorker(turn);
    }
}

void InterruptIdleSetFlag(Turn& turn) {
    turn.interrupt(turn.self.worker);
    turn.go(Action::InterruptIdleUnlockWorker);
}

void InterruptIdleUnlockWorker(Turn& turn) {
    turn.unlockWorker(turn.self.worker);
    nextIdleWorker(turn);
}

void InterruptIdleUnlock(Turn& turn) {
    turn.unlockMain();
    returnFromTryTerminate(turn);
}

void visitAllWorkers(Turn& turn) {
    turn.self.unvisited = turn.state.workers;
    nextWorker(turn);
}

void InterruptAllCheckStarted(Turn& turn) {
    if (turn.loadWorkerLock(pickUnvisited(turn)) == WorkerLock::notStarted) {
        nextWorker(turn);
    } else {
        turn.go(Action::InterruptAllCheckFlag);
    }
}

void InterruptAllCheckFlag(Turn& turn) {
    if (turn.isInterrupted(turn.self.worker)) {
        nextWorker(turn);
    } else {
        turn.go(Action::InterruptAllSetFlag);
    }
}

void InterruptAllSetFlag(Turn& turn) {
    turn.interrupt(turn.self.worker);
    nextWorker(turn);
}

}  // namespace tpe::model::detail
