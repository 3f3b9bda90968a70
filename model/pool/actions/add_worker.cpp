// addWorker and addWorkerFailed.

#include <utility>

#include "model/pool/turn.hpp"

namespace tpe::model::detail {
namespace {

void returnFromAddWorker(Turn& turn, bool started) {
    turn.self.coreBound = false;
    turn.self.worker = none;
    switch (std::exchange(turn.self.afterAddWorker, AfterAddWorker::finish)) {
        case AfterAddWorker::finish:
            return finish(turn);
        case AfterAddWorker::offer:
            return started ? finish(turn) : turn.go(Action::ExecuteReloadCtl);
        case AfterAddWorker::reject:
            return started ? finish(turn) : reject(turn);
        case AfterAddWorker::setCore:
            return started ? turn.go(Action::SetCoreCheckQueue) : finish(turn);
    }
}

void loadBound(Turn& turn, Ctl ctl) {
    turn.go(turn.self.coreBound ? Action::AddWorkerLoadCore : Action::AddWorkerLoadMax, ctl);
}

void reserveIfBelow(Turn& turn, int bound) {
    constexpr int countMask = (1 << 29) - 1;
    const int effective = turn.repaired() ? bound : bound & countMask;  // R6
    if (turn.self.seen.workerCount >= effective) {
        returnFromAddWorker(turn, false);
    } else {
        turn.go(Action::AddWorkerReserveSlot, turn.self.seen);
    }
}

}  // namespace

void addWorker(Turn& turn, Bound bound, AfterAddWorker after) {
    turn.self.coreBound = bound == Bound::core;
    turn.self.afterAddWorker = after;
    turn.go(Action::AddWorkerLoadCtl);
}

// Also the re-read after a failed CAS, from which Java goes on in the same way.
void AddWorkerLoadCtl(Turn& turn) {
    const Ctl ctl = turn.loadCtl();
    if (ctl.runState == RunState::running) {
        loadBound(turn, ctl);
    } else if (ctl.runState >= RunState::stop || turn.self.task != none) {
        returnFromAddWorker(turn, false);
    } else {
        turn.go(Action::AddWorkerCheckQueue, ctl);
    }
}

void AddWorkerCheckQueue(Turn& turn) {
    if (turn.queueIsEmpty()) {
        returnFromAddWorker(turn, false);
    } else {
        loadBound(turn, turn.self.seen);
    }
}

void AddWorkerLoadCore(Turn& turn) {
    reserveIfBelow(turn, turn.loadCore());
}

void AddWorkerLoadMax(Turn& turn) {
    reserveIfBelow(turn, turn.loadMax());
}

void AddWorkerReserveSlot(Turn& turn) {
    if (turn.casCtl(turn.self.seen, Turn::plus(turn.self.seen, 1))) {
        turn.self.coreBound = false;
        turn.go(Action::AddWorkerNewThread);
    } else {
        turn.go(Action::AddWorkerLoadCtl);
    }
}

void AddWorkerNewThread(Turn& turn) {
    turn.self.worker = turn.newThread();
    turn.go(turn.self.worker == none ? Action::AddWorkerFailedLock : Action::AddWorkerLock);
}

void AddWorkerLock(Turn& turn) {
    turn.lockMain();
    turn.go(Action::AddWorkerRecheck);
}

void AddWorkerRecheck(Turn& turn) {
    const RunState runState = turn.loadCtl().runState;
    const bool admitsAfterShutdown = turn.repaired() || turn.self.task == none;  // R1
    if (runState == RunState::running || (runState < RunState::stop && admitsAfterShutdown)) {
        turn.state.workers.insert(turn.self.worker);
    }
    turn.go(Action::AddWorkerUnlock);
}

void AddWorkerUnlock(Turn& turn) {
    turn.unlockMain();
    const bool added = turn.state.workers.contains(turn.self.worker);
    turn.go(added ? Action::AddWorkerStartThread : Action::AddWorkerFailedLock);
}

void AddWorkerStartThread(Turn& turn) {
    if (turn.startThread(turn.self.worker)) {
        returnFromAddWorker(turn, true);
        return;
    }
    // The exception will end the whole call, and tells the submitter that the task was refused.
    if (turn.self.task != none) {
        turn.settle(std::exchange(turn.self.task, none), Fate::rejected);
    }
    turn.self.afterAddWorker = AfterAddWorker::finish;
    turn.go(Action::AddWorkerFailedLock);
}

void AddWorkerFailedLock(Turn& turn) {
    turn.lockMain();
    if (const int worker = std::exchange(turn.self.worker, none); worker != none) {
        turn.state.workers.erase(worker);
        turn.freeSlot(worker);
    }
    turn.go(Action::AddWorkerFailedDecrement);
}

void AddWorkerFailedDecrement(Turn& turn) {
    turn.decrementWorkerCount();
    tryTerminate(turn, AfterTryTerminate::addWorkerFailed);
}

void AddWorkerFailedUnlock(Turn& turn) {
    turn.unlockMain();
    returnFromAddWorker(turn, false);
}

}  // namespace tpe::model::detail
