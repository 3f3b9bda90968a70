// The setters and prestartCoreThread. Under `repaired` a setter checks and writes under mainLock
// (R3).

#include "model/pool/turn.hpp"

namespace tpe::model::detail {
namespace {

void returnFromSetter(Turn& turn) {
    if (turn.repaired()) {
        turn.go(Action::SetterUnlockToReturn);
    } else {
        finish(turn);
    }
}

Action forSetter(const Turn& turn, Action setCore, Action setMax, Action setCoreTimeOut) {
    switch (turn.call().kind) {
        case CallKind::setCorePoolSize:
            return setCore;
        case CallKind::setMaximumPoolSize:
            return setMax;
        default:
            return setCoreTimeOut;
    }
}

void applyToWorkers(Turn& turn) {
    turn.go(
        forSetter(turn, Action::SetCoreLoadCtl, Action::SetMaxLoadCtl, Action::InterruptIdleLock));
}

void afterStore(Turn& turn) {
    if (turn.repaired()) {
        turn.go(Action::SetterUnlock);
    } else {
        applyToWorkers(turn);
    }
}

void startNextCoreWorker(Turn& turn) {
    if (turn.self.toStart == 0) {
        finish(turn);
        return;
    }
    --turn.self.toStart;
    addWorker(turn, Bound::core, AfterAddWorker::setCore);
}

}  // namespace

void SetterLock(Turn& turn) {
    turn.lockMain();
    turn.go(forSetter(turn, Action::SetCoreLoadMax, Action::SetMaxLoadCore,
                      Action::SetCoreTimeOutLoad));
}

void SetterUnlock(Turn& turn) {
    turn.unlockMain();
    applyToWorkers(turn);
}

void SetterUnlockToReturn(Turn& turn) {
    turn.unlockMain();
    finish(turn);
}

void SetCoreLoadMax(Turn& turn) {
    if (turn.loadMax() < turn.call().size) {
        returnFromSetter(turn);
    } else {
        turn.go(Action::SetCoreLoadCore);
    }
}

// Only the sign of `delta` matters, and how it compares with the queue's size.
void SetCoreLoadCore(Turn& turn) {
    const int delta = turn.call().size - turn.loadCore();
    turn.self.toStart = static_cast<std::uint8_t>(std::clamp(delta, 0, turn.model.taskCount() + 1));
    turn.go(Action::SetCoreStore);
}

void SetCoreStore(Turn& turn) {
    turn.storeCore(turn.call().size);
    afterStore(turn);
}

void SetCoreLoadCtl(Turn& turn) {
    if (turn.loadCtl().workerCount > turn.call().size) {
        turn.self.toStart = 0;
        turn.go(Action::InterruptIdleLock);
    } else if (turn.self.toStart > 0) {
        turn.go(Action::SetCoreSizeQueue);
    } else {
        finish(turn);
    }
}

void SetCoreSizeQueue(Turn& turn) {
    turn.self.toStart = std::min(turn.self.toStart, static_cast<std::uint8_t>(turn.queueSize()));
    startNextCoreWorker(turn);
}

void SetCoreCheckQueue(Turn& turn) {
    if (turn.queueIsEmpty()) {
        finish(turn);
    } else {
        startNextCoreWorker(turn);
    }
}

void SetMaxLoadCore(Turn& turn) {
    if (turn.call().size < turn.loadCore()) {
        returnFromSetter(turn);
    } else {
        turn.go(Action::SetMaxStore);
    }
}

void SetMaxStore(Turn& turn) {
    turn.storeMax(turn.call().size);
    afterStore(turn);
}

void SetMaxLoadCtl(Turn& turn) {
    if (turn.loadCtl().workerCount > turn.call().size) {
        turn.go(Action::InterruptIdleLock);
    } else {
        finish(turn);
    }
}

void SetCoreTimeOutLoad(Turn& turn) {
    if (turn.loadCoreTimeOut() == turn.call().allow) {
        returnFromSetter(turn);
    } else {
        turn.go(Action::SetCoreTimeOutStore);
    }
}

void SetCoreTimeOutStore(Turn& turn) {
    turn.storeCoreTimeOut(turn.call().allow);
    if (turn.call().allow) {
        afterStore(turn);
    } else {
        returnFromSetter(turn);
    }
}

void PrestartLoadCtl(Turn& turn) {
    turn.go(Action::PrestartLoadCore, turn.loadCtl());
}

void PrestartLoadCore(Turn& turn) {
    if (turn.self.seen.workerCount < turn.loadCore()) {
        addWorker(turn, Bound::core, AfterAddWorker::finish);
    } else {
        finish(turn);
    }
}

}  // namespace tpe::model::detail
