// The setters and prestartCoreThread. Under `repaired` a setter checks and writes under mainLock
// (R3).

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

void returnFromSetter(StepBuilder& step) {
    if (step.repaired()) {
        step.go(Action::SetterUnlockToReturn);
    } else {
        finish(step);
    }
}

void applyToWorkers(StepBuilder& step) {
    switch (step.call().kind) {
        case CallKind::setCorePoolSize:
            return step.go(Action::SetCoreLoadCtl);
        case CallKind::setMaximumPoolSize:
            return step.go(Action::SetMaxLoadCtl);
        default:
            return step.go(Action::InterruptIdleLock);
    }
}

void afterStore(StepBuilder& step) {
    if (step.repaired()) {
        step.go(Action::SetterUnlock);
    } else {
        applyToWorkers(step);
    }
}

void startNextCoreWorker(StepBuilder& step) {
    if (step.self.toStart == 0) {
        finish(step);
        return;
    }
    --step.self.toStart;
    addWorker(step, Bound::core, AfterAddWorker::setCore);
}

}  // namespace

void SetterLock(StepBuilder& step) {
    step.lockMain();
    step.go(firstOfSetter(step.call(), step.model));
}

void SetterUnlock(StepBuilder& step) {
    step.unlockMain();
    applyToWorkers(step);
}

void SetterUnlockToReturn(StepBuilder& step) {
    step.unlockMain();
    finish(step);
}

void SetCoreLoadMax(StepBuilder& step) {
    if (step.loadMax() < step.call().size) {
        returnFromSetter(step);
    } else {
        step.go(Action::SetCoreLoadCore);
    }
}

// Only the sign of `delta` matters, and how it compares with the queue's size.
void SetCoreLoadCore(StepBuilder& step) {
    const Int delta = step.call().size - step.loadCore();
    step.self.toStart = static_cast<Count>(std::clamp<Int>(delta, 0, step.model.taskCount() + 1));
    step.go(Action::SetCoreStore);
}

void SetCoreStore(StepBuilder& step) {
    step.storeCore(step.call().size);
    afterStore(step);
}

void SetCoreLoadCtl(StepBuilder& step) {
    if (step.loadCtl().workerCount > step.call().size) {
        step.self.toStart = 0;
        step.go(Action::InterruptIdleLock);
    } else if (step.self.toStart > 0) {
        step.go(Action::SetCoreSizeQueue);
    } else {
        finish(step);
    }
}

void SetCoreSizeQueue(StepBuilder& step) {
    step.self.toStart = std::min(step.self.toStart, static_cast<Count>(step.queueSize()));
    startNextCoreWorker(step);
}

void SetCoreCheckQueue(StepBuilder& step) {
    if (step.queueIsEmpty()) {
        finish(step);
    } else {
        startNextCoreWorker(step);
    }
}

void SetMaxLoadCore(StepBuilder& step) {
    if (step.call().size < step.loadCore()) {
        returnFromSetter(step);
    } else {
        step.go(Action::SetMaxStore);
    }
}

void SetMaxStore(StepBuilder& step) {
    step.storeMax(step.call().size);
    afterStore(step);
}

void SetMaxLoadCtl(StepBuilder& step) {
    if (step.loadCtl().workerCount > step.call().size) {
        step.go(Action::InterruptIdleLock);
    } else {
        finish(step);
    }
}

void SetKeepAliveLoadCoreTimeOut(StepBuilder& step) {
    if (step.loadCoreTimeOut()) {
        returnFromSetter(step);
    } else {
        step.go(Action::SetKeepAliveLoad);
    }
}

void SetKeepAliveLoad(StepBuilder& step) {
    const bool isShorter = step.call().size < step.loadKeepAlive();
    step.go(isShorter ? Action::SetKeepAliveStoreShorter : Action::SetKeepAliveStore);
}

void SetKeepAliveStore(StepBuilder& step) {
    step.storeKeepAlive(step.call().size);
    returnFromSetter(step);
}

void SetKeepAliveStoreShorter(StepBuilder& step) {
    step.storeKeepAlive(step.call().size);
    afterStore(step);
}

void SetCoreTimeOutLoadKeepAlive(StepBuilder& step) {
    if (step.loadKeepAlive() == 0) {
        returnFromSetter(step);
    } else {
        step.go(Action::SetCoreTimeOutLoad);
    }
}

void SetCoreTimeOutLoad(StepBuilder& step) {
    if (step.loadCoreTimeOut() == step.call().allow) {
        returnFromSetter(step);
    } else {
        step.go(Action::SetCoreTimeOutStore);
    }
}

void SetCoreTimeOutStore(StepBuilder& step) {
    step.storeCoreTimeOut(step.call().allow);
    if (step.call().allow) {
        afterStore(step);
    } else {
        returnFromSetter(step);
    }
}

void PrestartLoadCtl(StepBuilder& step) {
    step.go(Action::PrestartLoadCore, step.loadCtl());
}

void PrestartLoadCore(StepBuilder& step) {
    if (step.self.seen.workerCount < step.loadCore()) {
        addWorker(step, Bound::core, AfterAddWorker::finish);
    } else {
        finish(step);
    }
}

}  // namespace tpe::model::detail
