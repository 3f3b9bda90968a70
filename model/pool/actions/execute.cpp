// execute, remove and the four rejection policies.

#include "model/pool/turn.hpp"

namespace tpe::model::detail {

void ExecuteLoadCtl(Turn& turn) {
    turn.go(Action::ExecuteLoadCore, turn.loadCtl());
}

void ExecuteLoadCore(Turn& turn) {
    if (turn.self.seen.workerCount < turn.loadCore()) {
        addWorker(turn, Bound::core, AfterAddWorker::offer);
    } else {
        offerOrGrow(turn, turn.self.seen);
    }
}

void ExecuteReloadCtl(Turn& turn) {
    offerOrGrow(turn, turn.loadCtl());
}

void offerOrGrow(Turn& turn, Ctl ctl) {
    if (ctl.runState == RunState::running) {
        turn.go(Action::ExecuteOffer);
    } else {
        addWorker(turn, Bound::max, AfterAddWorker::reject);
    }
}

void ExecuteOffer(Turn& turn) {
    if (turn.offer(turn.self.task)) {
        turn.go(Action::ExecuteRecheck);
    } else {
        addWorker(turn, Bound::max, AfterAddWorker::reject);
    }
}

void ExecuteRecheck(Turn& turn) {
    const Ctl recheck = turn.loadCtl();
    if (recheck.runState != RunState::running) {
        turn.go(Action::ExecuteTakeBack, recheck);
    } else if (recheck.workerCount == 0) {
        turn.self.task = none;
        addWorker(turn, Bound::max, AfterAddWorker::finish);
    } else {
        finish(turn);
    }
}

void ExecuteTakeBack(Turn& turn) {
    if (turn.remove(turn.self.task)) {
        tryTerminate(turn, AfterTryTerminate::reject);
        return;
    }
    turn.self.task = none;
    const bool noWorker = turn.self.seen.workerCount == 0;
    tryTerminate(turn, noWorker ? AfterTryTerminate::addWorker : AfterTryTerminate::finish);
}

void RemoveTask(Turn& turn) {
    if (turn.remove(turn.call().task)) {
        turn.settle(turn.call().task, Fate::removed);
    }
    tryTerminate(turn, AfterTryTerminate::finish);
}

void reject(Turn& turn) {
    switch (turn.pool().policy) {
        case Policy::abort:
            return turn.go(Action::AbortLock);
        case Policy::callerRuns:
            return turn.go(Action::CallerRunsLoadCtl);
        case Policy::discard:
            return turn.go(Action::DiscardTask);
        case Policy::discardOldest:
            return turn.go(Action::DiscardOldestLoadCtl);
    }
}

// The exception's message holds toString(), which takes mainLock.
void AbortLock(Turn& turn) {
    turn.lockMain();
    turn.go(Action::AbortUnlock);
}

void AbortUnlock(Turn& turn) {
    turn.unlockMain();
    turn.go(Action::RejectTask);
}

void RejectTask(Turn& turn) {
    turn.policyActs(Fate::rejected);
    finish(turn);
}

void DiscardTask(Turn& turn) {
    turn.policyActs(Fate::discarded);
    finish(turn);
}

void CallerRunsLoadCtl(Turn& turn) {
    const bool running = turn.loadCtl().runState == RunState::running;
    turn.go(running ? Action::CallerRunsBeginTask : Action::DiscardTask);
}

void CallerRunsBeginTask(Turn& turn) {
    turn.beginTask();
    turn.go(Action::CallerRunsEndTask);
}

void CallerRunsEndTask(Turn& turn) {
    turn.endTask();
    finish(turn);
}

// The head of the policy's loop. A retry that fails comes back here.
void DiscardOldestLoadCtl(Turn& turn) {
    if (turn.loadCtl().runState != RunState::running) {
        turn.go(Action::DiscardTask);
    } else {
        turn.go(turn.self.nothingDiscarded ? Action::RejectTask : Action::DiscardOldestPoll);
    }
    turn.self.nothingDiscarded = false;
}

void DiscardOldestPoll(Turn& turn) {
    const int oldest = turn.poll();
    turn.self.nothingDiscarded = oldest == none;
    if (oldest != none) {
        turn.settle(oldest, Fate::discarded);
    }
    if (turn.repaired()) {  // R2
        tryTerminate(turn, AfterTryTerminate::execute);
    } else {
        turn.go(Action::ExecuteLoadCtl);
    }
}

}  // namespace tpe::model::detail
