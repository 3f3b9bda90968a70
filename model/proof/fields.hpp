#pragma once

// The variables of the proof. Each function serves the search's struct and its symbolic twin.
namespace tpe::model::proof {

#define TPE_VISIT(field) visit(#field, owner.field)

// All but `threads`, and what only callers.cpp writes.
void visitStateFields(auto& owner, const auto& visit) {
    visit("runState", owner.ctl.runState);
    visit("workerCount", owner.ctl.workerCount);
    TPE_VISIT(mainLock);
    TPE_VISIT(allowCoreThreadTimeOut);
    TPE_VISIT(core);
    TPE_VISIT(max);
    TPE_VISIT(keepAlive);
    TPE_VISIT(queue);
    TPE_VISIT(slotsInUse);
    TPE_VISIT(workers);
    TPE_VISIT(interrupted);
    TPE_VISIT(waiting);
    TPE_VISIT(handed);
    TPE_VISIT(workerLock);
    TPE_VISIT(largestMax);
    TPE_VISIT(terminatedRuns);
    TPE_VISIT(fate);
    TPE_VISIT(factoryFaultsLeft);
    TPE_VISIT(startFaultsLeft);
    TPE_VISIT(beforeExecuteFaultsLeft);
    TPE_VISIT(afterExecuteFaultsLeft);
    TPE_VISIT(terminatedFaultsLeft);
}

// All but `call`.
void visitThreadFields(auto& owner, const auto& visit) {
    TPE_VISIT(pc);
    TPE_VISIT(task);
    TPE_VISIT(seen.runState);
    TPE_VISIT(seen.workerCount);
    TPE_VISIT(afterAddWorker);
    TPE_VISIT(afterTryTerminate);
    TPE_VISIT(worker);
    TPE_VISIT(unvisited);
    TPE_VISIT(toStart);
    TPE_VISIT(coreBound);
    TPE_VISIT(timed);
    TPE_VISIT(timedOut);
    TPE_VISIT(abrupt);
    TPE_VISIT(nothingDiscarded);
    TPE_VISIT(expiresAtOnce);
    TPE_VISIT(wasInterrupted);
}

void visitCallFields(auto& owner, const auto& visit) {
    visit("call.kind", owner.kind);
    visit("call.task", owner.task);
    visit("call.size", owner.size);
    visit("call.allow", owner.allow);
}

void visitScenarioFields(auto& owner, const auto& visit) {
    TPE_VISIT(pool.core);
    TPE_VISIT(pool.max);
    TPE_VISIT(pool.queue);
    TPE_VISIT(pool.capacity);
    TPE_VISIT(pool.policy);
    TPE_VISIT(pool.allowCoreThreadTimeOut);
    TPE_VISIT(timeouts);
    TPE_VISIT(faults.threadFactory);
    TPE_VISIT(faults.threadStart);
    TPE_VISIT(faults.beforeExecute);
    TPE_VISIT(faults.afterExecute);
    TPE_VISIT(faults.terminated);
}

#undef TPE_VISIT

}  // namespace tpe::model::proof
