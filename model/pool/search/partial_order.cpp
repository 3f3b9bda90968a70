#include "model/pool/search/partial_order.hpp"

namespace tpe::model::detail {
namespace {

bool asksFor(const std::vector<Property>& properties, Property property) {
    return std::ranges::find(properties, property) != properties.end();
}

}  // namespace

PartialOrder::PartialOrder(const Model& model, const std::vector<Property>& properties)
    : model_(model),
      coreWriters_(writersOf(CallKind::setCorePoolSize)),
      maxWriters_(writersOf(CallKind::setMaximumPoolSize)),
      coreTimeOutWriters_(writersOf(CallKind::allowCoreThreadTimeOut)),
      orderOfStartsMatters_(asksFor(properties, Property::startsInOrder)),
      stepOfRejectionMatters_(asksFor(properties, Property::rejectsOnlyWhenSaturated)),
      aCloseIsInterrupted_(model.scenario().makesCall(CallKind::interrupt)) {}

PartialOrder::Writers PartialOrder::writersOf(CallKind setter) const {
    Writers writers;
    for (int client = 0; client < model_.clientCount(); ++client) {
        int calls = 0;
        for (const Call& call : model_.callsOf(client)) {
            ++calls;
            writers[client] = call.kind == setter ? calls : writers[client];
        }
    }
    return writers;
}

bool PartialOrder::isFinal(const Writers& writers, const State& state) const {
    for (int client = 0; client < model_.clientCount(); ++client) {
        if (state.threads[client].call < writers[client]) {
            return false;
        }
    }
    return true;
}

// Lipton's movers. Taking mainLock can be put off until the holder's next action, which never
// blocks: meanwhile nobody else can touch what the lock guards.
bool PartialOrder::continuesAfter(const Step& step) const {
    // What an interrupt does depends on which actions its target has taken, of whatever kind.
    if (aCloseIsInterrupted_) {
        return false;
    }
    return step.access.kind == AccessKind::lockMain ||
           commutesWithEveryOther(step.next.threads[step.thread].pc, step.next, step.thread);
}

// These actions are always enabled, and no action that another thread can take first depends on
// them, up to the numbering of slots. None of them can mend a violated property.
bool PartialOrder::commutesWithEveryOther(Action action, const State& state, int thread) const {
    switch (action) {
        // Whoever else wants these locks is waiting for them.
        case Action::AbortUnlock:
        case Action::AddWorkerUnlock:
        case Action::AddWorkerFailedUnlock:
        case Action::WorkerExitUnlock:
        case Action::TryTerminateUnlock:
        case Action::TryTerminateUnlockToRetry:
        case Action::InterruptIdleUnlockWorker:
        case Action::InterruptIdleUnlock:
        case Action::ShutdownUnlock:
        case Action::AwaitWait:
        case Action::AwaitUnlock:
        case Action::CloseWait:
        case Action::CloseUnlock:
        case Action::CloseUnlockToRetry:
        case Action::CloseUnlockToRescue:
        case Action::SetterUnlock:
        case Action::SetterUnlockToReturn:
        // Only the properties read what these write.
        case Action::RejectTask:
        case Action::DiscardTask:
        case Action::TryTerminateRunHook:
            return true;
        case Action::RunWorkerBeginTask:
        case Action::CallerRunsBeginTask:
            return !orderOfStartsMatters_ || state.largestMax > 1;
        case Action::CallerRunsEndTask:
            return model_.task(state.threads[thread].task).behaviour != TaskBehaviour::blocks &&
                   model_.deputyOf(state, thread) == none;

        // Reads of what can no longer change.
        case Action::ExecuteLoadCore:
        case Action::AddWorkerLoadCore:
        case Action::GetTaskLoadCore:
        case Action::WorkerExitLoadCore:
        case Action::PrestartLoadCore:
            return isFinal(coreWriters_, state);
        case Action::AddWorkerLoadMax:
            return !stepOfRejectionMatters_ && isFinal(maxWriters_, state);
        case Action::GetTaskLoadMax:
            return isFinal(maxWriters_, state);
        case Action::GetTaskLoadCoreTimeOut:
        case Action::WorkerExitLoadCoreTimeOut:
            return isFinal(coreTimeOutWriters_, state);
        case Action::AddWorkerCheckQueue:
        case Action::GetTaskCheckQueue:
        case Action::GetTaskCheckLastWorker:
        case Action::WorkerExitCheckQueue:
        case Action::TryTerminateCheckQueue:
            return model_.scenario().pool.queue == QueueKind::handoff;

        // Threads compete only for the faults that are left.
        case Action::AddWorkerNewThread:
            return state.factoryFaultsLeft == 0;
        case Action::AddWorkerStartThread:
            return state.startFaultsLeft == 0;
        default:
            return false;
    }
}

}  // namespace tpe::model::detail
