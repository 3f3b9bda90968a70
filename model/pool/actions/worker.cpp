// A worker's life: runWorker, getTask and processWorkerExit.

#include <utility>

#include "model/pool/turn.hpp"

namespace tpe::model::detail {
namespace {

void waitForTask(Turn& turn) {
    turn.self.timedOut = false;
    const bool handoff = turn.pool().queue == QueueKind::handoff;
    turn.go(handoff ? Action::GetTaskAwaitHandoff : Action::GetTaskTake);
}

void afterWait(Turn& turn, Outcome outcome) {
    turn.self.timed = false;
    turn.self.timedOut = outcome == Outcome::timedOut;
    turn.go(outcome == Outcome::ok ? Action::RunWorkerLock : Action::GetTaskLoadCtl);
}

void retire(Turn& turn) {
    turn.self.timed = false;
    turn.go(Action::GetTaskRetire, turn.self.seen);
}

void leave(Turn& turn) {
    turn.self.timedOut = false;
    turn.go(Action::WorkerExitLock);
}

void replaceIfBelow(Turn& turn, int least) {
    if (turn.self.seen.workerCount >= least) {
        finish(turn);
    } else {
        addWorker(turn, Bound::max, AfterAddWorker::finish);
    }
}

}  // namespace

void RunWorkerAllowInterrupts(Turn& turn) {
    turn.unlockWorker(turn.slot);
    turn.go(turn.self.task == none ? Action::GetTaskLoadCtl : Action::RunWorkerLock);
}

void RunWorkerLock(Turn& turn) {
    turn.lockOwnWorker();
    turn.go(Action::RunWorkerCheckStop);
}

void RunWorkerCheckStop(Turn& turn) {
    const bool stopping = turn.loadCtl().runState >= RunState::stop;
    turn.go(stopping ? Action::RunWorkerCheckFlag : Action::RunWorkerClearFlag);
}

void RunWorkerClearFlag(Turn& turn) {
    turn.go(turn.clearOwnInterrupt() ? Action::RunWorkerRecheckStop : Action::RunWorkerBeginTask);
}

void RunWorkerRecheckStop(Turn& turn) {
    const bool stopping = turn.loadCtl().runState >= RunState::stop;
    turn.go(stopping ? Action::RunWorkerCheckFlag : Action::RunWorkerBeginTask);
}

void RunWorkerCheckFlag(Turn& turn) {
    const bool interrupted = turn.isInterrupted(turn.slot);
    turn.go(interrupted ? Action::RunWorkerBeginTask : Action::RunWorkerInterruptSelf);
}

void RunWorkerInterruptSelf(Turn& turn) {
    turn.interrupt(turn.slot);
    turn.go(Action::RunWorkerBeginTask);
}

void RunWorkerBeginTask(Turn& turn) {
    turn.beginTask();
    turn.go(Action::RunWorkerEndTask);
}

void RunWorkerEndTask(Turn& turn) {
    turn.self.abrupt = !turn.endTask();
    turn.self.task = none;
    turn.go(Action::RunWorkerUnlock);
}

void RunWorkerUnlock(Turn& turn) {
    turn.unlockWorker(turn.slot);
    turn.go(turn.self.abrupt ? Action::WorkerExitDecrement : Action::GetTaskLoadCtl);
}

void GetTaskLoadCtl(Turn& turn) {
    const Ctl ctl = turn.loadCtl();
    if (ctl.runState >= RunState::stop) {
        turn.go(Action::GetTaskDecrement);
    } else if (ctl.runState == RunState::shutdown) {
        turn.go(Action::GetTaskCheckQueue, ctl);
    } else {
        turn.go(Action::GetTaskLoadCoreTimeOut, ctl);
    }
}

void GetTaskCheckQueue(Turn& turn) {
    if (turn.queueIsEmpty()) {
        turn.go(Action::GetTaskDecrement);
    } else {
        turn.go(Action::GetTaskLoadCoreTimeOut, turn.self.seen);
    }
}

void GetTaskDecrement(Turn& turn) {
    turn.decrementWorkerCount();
    leave(turn);
}

void GetTaskLoadCoreTimeOut(Turn& turn) {
    turn.self.timed = turn.loadCoreTimeOut();
    turn.go(turn.self.timed ? Action::GetTaskLoadMax : Action::GetTaskLoadCore, turn.self.seen);
}

void GetTaskLoadCore(Turn& turn) {
    turn.self.timed = turn.self.seen.workerCount > turn.loadCore();
    turn.go(Action::GetTaskLoadMax, turn.self.seen);
}

void GetTaskLoadMax(Turn& turn) {
    const int count = turn.self.seen.workerCount;
    const bool surplus = count > turn.loadMax() || (turn.self.timed && turn.self.timedOut);
    if (!surplus) {
        waitForTask(turn);
    } else if (count > 1) {
        retire(turn);
    } else {
        turn.go(Action::GetTaskCheckLastWorker, turn.self.seen);
    }
}

void GetTaskCheckLastWorker(Turn& turn) {
    if (turn.queueIsEmpty()) {
        retire(turn);
    } else {
        waitForTask(turn);
    }
}

void GetTaskRetire(Turn& turn) {
    if (turn.casCtl(turn.self.seen, Turn::plus(turn.self.seen, -1))) {
        leave(turn);
    } else {
        turn.go(Action::GetTaskLoadCtl);
    }
}

void GetTaskTake(Turn& turn) {
    afterWait(turn, turn.take());
}

void GetTaskAwaitHandoff(Turn& turn) {
    turn.awaitHandoff();
    turn.go(Action::GetTaskReceive);
}

void GetTaskReceive(Turn& turn) {
    afterWait(turn, turn.receive());
}

void WorkerExitDecrement(Turn& turn) {
    turn.decrementWorkerCount();
    leave(turn);
}

void WorkerExitLock(Turn& turn) {
    turn.lockMain();
    turn.state.workers.erase(turn.slot);
    turn.go(Action::WorkerExitUnlock);
}

void WorkerExitUnlock(Turn& turn) {
    turn.unlockMain();
    tryTerminate(turn, AfterTryTerminate::workerExit);
}

void WorkerExitLoadCtl(Turn& turn) {
    const Ctl ctl = turn.loadCtl();
    if (ctl.runState >= RunState::stop) {
        finish(turn);
    } else if (std::exchange(turn.self.abrupt, false)) {
        addWorker(turn, Bound::max, AfterAddWorker::finish);
    } else {
        turn.go(Action::WorkerExitLoadCoreTimeOut, ctl);
    }
}

void WorkerExitLoadCoreTimeOut(Turn& turn) {
    const bool allowed = turn.loadCoreTimeOut();
    turn.go(allowed ? Action::WorkerExitCheckQueue : Action::WorkerExitLoadCore, turn.self.seen);
}

void WorkerExitLoadCore(Turn& turn) {
    if (const int core = turn.loadCore(); core == 0) {
        turn.go(Action::WorkerExitCheckQueue, turn.self.seen);
    } else {
        replaceIfBelow(turn, core);
    }
}

void WorkerExitCheckQueue(Turn& turn) {
    replaceIfBelow(turn, turn.queueIsEmpty() ? 0 : 1);
}

}  // namespace tpe::model::detail
