#include "model/pool/properties.hpp"

#include <algorithm>
#include <span>

#include "model/pool/observations.hpp"

namespace tpe::model {
namespace {

using namespace detail;

bool workerCountMatches(const Model& model, const State& state) {
    const int expected =
        state.workers.size() + reservedCount(model, state) - leavingCount(model, state);
    return state.ctl.workerCount == expected && expected <= state.largestMax;
}

bool runStateMonotone(const Model&, const State& from, const Step& step) {
    return step.next.ctl.runState >= from.ctl.runState;
}

bool terminalState(const Model& model, const State& state) {
    if (state.ctl.runState < RunState::tidying) {
        return state.terminatedRuns == 0;
    }
    const int leastRuns = state.ctl.runState == RunState::terminated ? 1 : 0;
    return state.ctl.workerCount == 0 && busyWorkers(model, state).empty() &&
           state.terminatedRuns >= leastRuns && state.terminatedRuns <= 1;
}

bool taskAtMostOnce(const Model& model, const State& state) {
    return !anyTask(model, [&](int task) { return state.fate[task] == Fate::twice; });
}

bool coreAtMostMax(const Model&, const State& state) {
    return state.core <= state.max;
}

bool interruptsOnlyIdle(const Model& model, const State& state) {
    return state.ctl.runState >= RunState::stop ||
           (busyWorkers(model, state) & state.interrupted).empty();
}

bool stopInterruptsAll(const Model& model, const State& state) {
    const SlotSet busy = busyWorkers(model, state);
    return (busy & state.interrupted) == busy ||
           !anyReturnedCall(model, state,
                            [](const Call& call) { return call.kind == CallKind::shutdownNow; });
}

bool owesAFate(const Model& model, const State& state) {
    const auto lacksFate = [&](int task) {
        return state.fate[task] == Fate::pending && model.isSubmitted(state, task);
    };
    return (anyTask(model, lacksFate) || state.hasLostDrained) && !someTaskBlocks(model, state);
}

bool owesTermination(const Model& model, const State& state) {
    return state.ctl.runState != RunState::running && state.ctl.runState != RunState::terminated &&
           !someTaskBlocks(model, state);
}

bool owesShrinking(const Model& model, const State& state) {
    const int floor = state.allowCoreThreadTimeOut ? 0 : state.core;
    const bool waitsExpire = model.scenario().timeouts || state.keepAlive == 0;
    return waitsExpire && state.ctl.workerCount > floor && state.queue.empty() &&
           busyWorkers(model, state).empty();
}

bool owesALock(const Model& model, const State& state) {
    return countThreads(model, state,
                        [&](const Thread& thread) { return wantsALock(thread, model, state); }) > 0;
}

bool owesAReturnFromClose(const Model& model, const State& state) {
    for (int client = 0; client < model.clientCount(); ++client) {
        if (!isInClose(model, state, client)) {
            continue;
        }
        const Thread& closer = state.threads[client];
        const bool isInterrupted =
            closer.wasInterrupted || state.interruptedClosers.contains(client);
        const bool mustStopTasks = isInterrupted && !isLent(closer) &&
                                   stopsOnInterrupt(model, model.callsOf(client)[closer.call]);
        if (mustStopTasks || !someTaskBlocks(model, state, model.threadOfSlot(0))) {
            return true;
        }
    }
    return false;
}

// A task that its submitter still holds has not been accepted.
bool closeLeavesNothing(const Model& model, const State& from, const Step& step) {
    if (step.action != Action::CloseJoin) {
        return true;
    }
    const auto isLeft = [&](int task) {
        const auto holdsIt = [&](const Thread& thread) { return thread.task == task; };
        const auto clients = std::span(from.threads.values).first(std::size_t(model.clientCount()));
        return model.isSubmitted(from, task) && from.fate[task] == Fate::pending &&
               std::ranges::none_of(clients, holdsIt);
    };
    return from.ctl.runState == RunState::terminated && busyWorkers(model, from).empty() &&
           ownThreads(model, from).empty() && !anyTask(model, isLeft);
}

// The claims.

bool startsInOrder(const Model& model, const State& from, const Step& step) {
    if (step.action != Action::RunWorkerBeginTask || from.largestMax > 1) {
        return true;
    }
    const Model::Submission begun = model.submissionOf(step.access.task);
    return !anyTask(model, [&](int task) {
        const Model::Submission other = model.submissionOf(task);
        return from.fate[task] == Fate::run && other.client == begun.client &&
               other.call > begun.call;
    });
}

// Leaving workers do not count, or this would only repeat LargestAtMostMax.
bool unboundedStaysAtCore(const Model& model, const State& state) {
    const PoolSettings& pool = model.scenario().pool;
    return pool.queue != QueueKind::unbounded || pool.core == 0 ||
           state.workers.size() - leavingCount(model, state) <= pool.core ||
           anyCall(model, [](const Call& call) { return call.kind == CallKind::setCorePoolSize; });
}

bool owesACoreWorker(const Model& model, const State& state) {
    return state.ctl.runState == RunState::running && !state.queue.empty() &&
           state.ctl.workerCount < state.core && busyWorkers(model, state) == state.workers;
}

bool loweredMaxBinds(const Model& model, const State& from, const Step& step) {
    const int size = step.next.workers.size();
    return size <= from.workers.size() || size <= from.max ||
           !anyReturnedCall(model, from, [&](const Call& call) {
               return call.kind == CallKind::setMaximumPoolSize && call.size == from.max;
           });
}

bool largestAtMostMax(const Model&, const State& state) {
    return state.workers.size() <= state.largestMax;
}

bool terminatedQueueEmpty(const Model&, const State& state) {
    return state.ctl.runState != RunState::terminated || state.queue.empty();
}

bool owesARetirement(const Model& model, const State& state) {
    const auto waitsForATask = [](const Thread& thread) {
        return thread.pc == Action::GetTaskTake || thread.pc == Action::GetTaskReceive;
    };
    return model.scenario().timeouts && state.ctl.workerCount > state.core &&
           countThreads(model, state, waitsForATask) > 0;
}

// Judged at the step in which execute's last addWorker gives up.
bool rejectsOnlyWhenSaturated(const Model& model, const State& from, const Step& step) {
    const bool givesUp = from.threads[step.thread].afterAddWorker == AfterAddWorker::reject &&
                         step.next.threads[step.thread].afterAddWorker != AfterAddWorker::reject &&
                         step.action != Action::AddWorkerStartThread;
    if (!givesUp || from.ctl.runState != RunState::running) {
        return true;
    }
    const bool full = from.queue.size() >= model.scenario().pool.capacity;
    return full && busyWorkers(model, from).size() >= from.max;
}

// Exactly one of the three is set.
struct Definition {
    bool (*holdsIn)(const Model&, const State&) = nullptr;
    bool (*holdsOf)(const Model&, const State&, const Step&) = nullptr;
    bool (*owedIn)(const Model&, const State&) = nullptr;
};

const Definition& definitionOf(Property property) {
    // In the order of the enum.
    static constexpr auto definitions = std::to_array<Definition>({
        {.holdsIn = workerCountMatches},
        {.holdsOf = runStateMonotone},
        {.holdsIn = terminalState},
        {.holdsIn = taskAtMostOnce},
        {.owedIn = owesAFate},
        {.owedIn = owesTermination},
        {.holdsIn = coreAtMostMax},
        {.holdsIn = interruptsOnlyIdle},
        {.holdsIn = stopInterruptsAll},
        {.owedIn = owesShrinking},
        {.owedIn = owesALock},
        {.owedIn = owesAReturnFromClose},
        {.holdsOf = closeLeavesNothing},
        {.holdsOf = startsInOrder},
        {.holdsIn = unboundedStaysAtCore},
        {.owedIn = owesACoreWorker},
        {.holdsOf = loweredMaxBinds},
        {.holdsIn = largestAtMostMax},
        {.holdsIn = terminatedQueueEmpty},
        {.owedIn = owesARetirement},
        {.holdsOf = rejectsOnlyWhenSaturated},
    });
    return definitions[static_cast<std::size_t>(property)];
}

}  // namespace

PropertyKind kindOf(Property property) {
    const Definition& definition = definitionOf(property);
    if (definition.holdsIn != nullptr) {
        return PropertyKind::invariant;
    }
    return definition.holdsOf != nullptr ? PropertyKind::step : PropertyKind::eventually;
}

bool isViolatedIn(Property property, const Model& model, const State& state) {
    const auto holdsIn = definitionOf(property).holdsIn;
    return holdsIn != nullptr && !holdsIn(model, state);
}

bool isViolatedBy(Property property, const Model& model, const State& from, const Step& step) {
    const auto holdsOf = definitionOf(property).holdsOf;
    return holdsOf != nullptr && !holdsOf(model, from, step);
}

bool isOwedIn(Property property, const Model& model, const State& state) {
    const auto owedIn = definitionOf(property).owedIn;
    return owedIn != nullptr && owedIn(model, state);
}

int reservedCount(const Model& model, const State& state) {
    return countThreads(model, state, [&](const Thread& thread) {
        switch (thread.pc) {
            case Action::AddWorkerNewThread:
            case Action::AddWorkerLock:
            case Action::AddWorkerRecheck:
            case Action::AddWorkerUnlock:
            case Action::AddWorkerFailedLock:
            case Action::AddWorkerFailedDecrement:
                return thread.worker == none || !state.workers.contains(thread.worker);
            default:
                return false;
        }
    });
}

int leavingCount(const Model& model, const State& state) {
    return countThreads(model, state,
                        [](const Thread& thread) { return thread.pc == Action::WorkerExitLock; });
}

}  // namespace tpe::model
