// tryTerminate, shutdown, shutdownNow and awaitTermination.

#include <utility>

#include "model/pool/turn.hpp"

namespace tpe::model::detail {
namespace {

// addWorkerFailed calls tryTerminate with mainLock held, and re-entering it is no action.
bool holdsMainLockAlready(const Turn& turn) {
    return turn.self.afterTryTerminate == AfterTryTerminate::addWorkerFailed;
}

void terminateOrWakeOne(Turn& turn, Ctl ctl) {
    const bool nested = holdsMainLockAlready(turn);
    if (ctl.workerCount == 0) {
        turn.go(nested ? Action::TryTerminateTidy : Action::TryTerminateLock, ctl);
    } else if (nested) {
        visitIdleWorkers(turn);
    } else {
        turn.go(Action::InterruptIdleLock);
    }
}

RunState targetRunState(const Turn& turn) {
    return turn.call().kind == CallKind::shutdown ? RunState::shutdown : RunState::stop;
}

void afterAdvance(Turn& turn) {
    if (turn.call().kind == CallKind::shutdown) {
        visitIdleWorkers(turn);
    } else {
        visitAllWorkers(turn);
    }
}

}  // namespace

void tryTerminate(Turn& turn, AfterTryTerminate after) {
    turn.self.afterTryTerminate = after;
    turn.go(Action::TryTerminateLoadCtl);
}

void returnFromTryTerminate(Turn& turn) {
    switch (std::exchange(turn.self.afterTryTerminate, AfterTryTerminate::notCalled)) {
        case AfterTryTerminate::notCalled:  // A setter's interruptIdleWorkers ends its call.
        case AfterTryTerminate::finish:
            return finish(turn);
        case AfterTryTerminate::reject:
            return reject(turn);
        case AfterTryTerminate::addWorker:
            return addWorker(turn, Bound::max, AfterAddWorker::finish);
        case AfterTryTerminate::addWorkerFailed:
            return turn.go(Action::AddWorkerFailedUnlock);
        case AfterTryTerminate::workerExit:
            return turn.go(Action::WorkerExitLoadCtl);
        case AfterTryTerminate::execute:
            return turn.go(Action::ExecuteLoadCtl);
    }
}

void TryTerminateLoadCtl(Turn& turn) {
    const Ctl ctl = turn.loadCtl();
    if (ctl.runState == RunState::running || ctl.runState >= RunState::tidying) {
        returnFromTryTerminate(turn);
    } else if (ctl.runState < RunState::stop) {
        turn.go(Action::TryTerminateCheckQueue, ctl);
    } else {
        terminateOrWakeOne(turn, ctl);
    }
}

void TryTerminateCheckQueue(Turn& turn) {
    if (turn.queueIsEmpty()) {
        terminateOrWakeOne(turn, turn.self.seen);
    } else {
        returnFromTryTerminate(turn);
    }
}

void TryTerminateLock(Turn& turn) {
    turn.lockMain();
    turn.go(Action::TryTerminateTidy, turn.self.seen);
}

void TryTerminateTidy(Turn& turn) {
    if (turn.casCtl(turn.self.seen, {RunState::tidying, 0})) {
        turn.go(Action::TryTerminateRunHook);
    } else if (holdsMainLockAlready(turn)) {
        turn.go(Action::TryTerminateLoadCtl);
    } else {
        turn.go(Action::TryTerminateUnlockToRetry);
    }
}

void TryTerminateRunHook(Turn& turn) {
    turn.runTerminatedHook();
    turn.go(Action::TryTerminateSetTerminated);
}

void TryTerminateSetTerminated(Turn& turn) {
    turn.storeCtl({RunState::terminated, 0});
    if (holdsMainLockAlready(turn)) {
        returnFromTryTerminate(turn);
    } else {
        turn.go(Action::TryTerminateUnlock);
    }
}

void TryTerminateUnlock(Turn& turn) {
    turn.unlockMain();
    returnFromTryTerminate(turn);
}

void TryTerminateUnlockToRetry(Turn& turn) {
    turn.unlockMain();
    turn.go(Action::TryTerminateLoadCtl);
}

void ShutdownLock(Turn& turn) {
    turn.lockMain();
    turn.go(Action::ShutdownLoadCtl);
}

void ShutdownLoadCtl(Turn& turn) {
    if (const Ctl ctl = turn.loadCtl(); ctl.runState >= targetRunState(turn)) {
        afterAdvance(turn);
    } else {
        turn.go(Action::ShutdownAdvanceRunState, ctl);
    }
}

void ShutdownAdvanceRunState(Turn& turn) {
    if (turn.casCtl(turn.self.seen, {targetRunState(turn), turn.self.seen.workerCount})) {
        afterAdvance(turn);
    } else {
        turn.go(Action::ShutdownLoadCtl);
    }
}

void DrainQueue(Turn& turn) {
    turn.drain();
    turn.go(Action::DrainCheckQueue);
}

void DrainCheckQueue(Turn& turn) {
    turn.go(turn.queueIsEmpty() ? Action::ShutdownUnlock : Action::DrainRest);
}

void DrainRest(Turn& turn) {
    turn.drain();
    turn.go(Action::ShutdownUnlock);
}

void ShutdownUnlock(Turn& turn) {
    turn.unlockMain();
    tryTerminate(turn, AfterTryTerminate::finish);
}

void AwaitLock(Turn& turn) {
    turn.lockMain();
    turn.go(Action::AwaitLoadCtl);
}

void AwaitLoadCtl(Turn& turn) {
    const bool terminated = turn.loadCtl().runState == RunState::terminated;
    turn.go(terminated ? Action::AwaitUnlock : Action::AwaitWait);
}

void AwaitWait(Turn& turn) {
    turn.unlockMain();
    turn.go(Action::AwaitWake);
}

void AwaitWake(Turn& turn) {
    turn.await(turn.state.ctl.runState == RunState::terminated || turn.model.scenario().timeouts);
    turn.lockMain();
    turn.go(Action::AwaitReloadCtl);
}

void AwaitReloadCtl(Turn& turn) {
    turn.loadCtl();
    turn.go(Action::AwaitUnlock);
}

void AwaitUnlock(Turn& turn) {
    turn.unlockMain();
    finish(turn);
}

}  // namespace tpe::model::detail
