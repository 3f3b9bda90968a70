#pragma once

#include "model/pool/callers.hpp"
#include "model/pool/model.hpp"

// The terms in which the properties are stated.
namespace tpe::model::detail {

template <typename Predicate>
int countThreads(const Model& model, const State& state, const Predicate& matches) {
    int count = 0;
    for (int thread = 0, end = model.threadCount(state); thread < end; ++thread) {
        count += matches(state.threads[thread]) ? 1 : 0;
    }
    return count;
}

template <typename Predicate>
bool anyTask(const Model& model, const Predicate& matches) {
    for (int task = 0, end = model.taskCount(); task < end; ++task) {
        if (matches(task)) {
            return true;
        }
    }
    return false;
}

template <typename Predicate>
bool anyCall(const Model& model, const Predicate& matches) {
    for (int client = 0; client < model.clientCount(); ++client) {
        if (std::ranges::any_of(model.callsOf(client), matches)) {
            return true;
        }
    }
    return false;
}

template <typename Predicate>
bool anyReturnedCall(const Model& model, const State& state, const Predicate& matches) {
    for (int client = 0; client < model.clientCount(); ++client) {
        const auto first = model.callsOf(client).begin();
        if (std::any_of(first, first + state.threads[client].call, matches)) {
            return true;
        }
    }
    return false;
}

// Workers that run a task, or have made their last check before it.
inline SlotSet busyWorkers(const Model& model, const State& state) {
    SlotSet busy;
    for (int slot : state.slotsInUse) {
        const Action pc = state.threads[model.threadOfSlot(slot)].pc;
        if (pc == Action::RunWorkerBeforeExecute || pc == Action::RunWorkerBeginTask ||
            pc == Action::RunWorkerEndTask) {
            busy.insert(slot);
        }
    }
    return busy;
}

// Whether a `blocks` task is waiting for its interrupt. While it does, the pool owes nothing.
inline bool someTaskBlocks(const Model& model, const State& state, int fromThread = 0) {
    for (int index = fromThread, end = model.threadCount(state); index < end; ++index) {
        const Thread& thread = state.threads[index];
        const bool waits = thread.pc == Action::CallerRunsEndTask ||
                           (thread.pc == Action::RunWorkerEndTask &&
                            !state.interrupted.contains(model.slotOfThread(index)));
        if (waits && model.task(thread.task).behaviour == TaskBehaviour::blocks) {
            return true;
        }
    }
    return false;
}

inline bool wantsALock(const Thread& thread, const Model& model, const State& state) {
    switch (thread.pc) {
        case Action::AbortLock:
        case Action::AddWorkerLock:
        case Action::AddWorkerFailedLock:
        case Action::RunWorkerLock:
        case Action::WorkerExitLock:
        case Action::TryTerminateLock:
        case Action::InterruptIdleLock:
        case Action::ShutdownLock:
        case Action::AwaitLock:
        case Action::SetterLock:
        case Action::RescueLock:
            return true;
        case Action::CloseLock:
            return !isLent(thread);
        case Action::AwaitWake:
            return state.ctl.runState == RunState::terminated || model.scenario().timeouts;
        default:
            return false;
    }
}

}  // namespace tpe::model::detail
