// Who makes the calls, and who waits for whom. None of this touches a field of Java's pool.

#include "model/pool/callers.hpp"

#include "model/pool/step_builder.hpp"

namespace tpe::model {

int Model::deputyOf(const State& state, int thread) const {
    const Thread& self = state.threads[thread];
    if (self.pc == Action::RunWorkerEndTask || self.pc == Action::CallerRunsEndTask) {
        const int client = clientOfTask(self.task);
        return client != none && state.threads[client].pc != Action::None ? client : none;
    }
    return detail::isLent(self) ? threadOfSlot(self.worker) : none;
}

int Model::runnerOf(const State& state, int client) const {
    if (client >= clientCount_ || taskOfClient(client) == none) {
        return none;
    }
    for (int thread = 0, end = threadCount(state); thread < end; ++thread) {
        if (deputyOf(state, thread) == client) {
            return thread;
        }
    }
    return none;
}

namespace detail {

Thread clientAt(const Model& model, int client, std::size_t index) {
    const std::vector<Call>& calls = model.callsOf(client);
    Thread thread;
    while (index < calls.size() && !beginCall(thread, calls[index], model)) {
        ++index;
    }
    thread.call = static_cast<std::uint8_t>(index);
    return thread;
}

bool isOnAWorker(const Model& model, const State& state, int client) {
    const int runner = model.runnerOf(state, client);
    return runner != none && (model.slotOfThread(runner) >= 0 || isOnAWorker(model, state, runner));
}

SlotSet ownThreads(const Model& model, const State& state) {
    SlotSet own = state.slotsInUse;
    for (int client = 0; client < model.clientCount(); ++client) {
        if (isLent(state.threads[client])) {
            own.erase(state.threads[client].worker);
        }
    }
    return own;
}

void finish(StepBuilder& step) {
    if (step.slot < 0) {
        step.state.interruptedClosers.erase(step.thread);
        step.state.holdingDrained.erase(step.thread);
        step.self = clientAt(step.model, step.thread, step.self.call + 1U);
        return;
    }
    for (int client = 0; client < step.model.clientCount(); ++client) {
        if (Thread& lender = step.state.threads[client];
            isLent(lender) && lender.worker == step.slot) {
            lender.worker = none;
        }
    }
    step.freeSlot(step.slot);
}

void beginCallsOfTask(StepBuilder& step) {
    if (const int client = step.model.clientOfTask(step.self.task); client != none) {
        step.state.threads[client] = clientAt(step.model, client, 0);
    }
}

bool hasDeputy(const StepBuilder& step) {
    return step.model.deputyOf(step.state, step.thread) != none;
}

bool runsOnAWorker(const StepBuilder& step) {
    return isOnAWorker(step.model, step.state, step.thread);
}

void lendThread(StepBuilder& step, Int worker) {
    step.self.worker = worker;
}

bool ownThreadsHaveEnded(const StepBuilder& step) {
    return ownThreads(step.model, step.state).empty();
}

void interruptIfInClose(StepBuilder& step) {
    const int target = step.call().target;
    if (isInClose(step.model, step.state, target) && !isLent(step.state.threads[target])) {
        step.state.interruptedClosers.insert(target);
    }
}

bool takeInterrupt(StepBuilder& step) {
    const bool was = step.state.interruptedClosers.contains(step.thread);
    step.state.interruptedClosers.erase(step.thread);
    return was;
}

void signalIfAThreadIsInClose(StepBuilder& step) {
    ClientSet waiters;
    bool isInClose = false;
    for (int client = 0; client < step.model.clientCount(); ++client) {
        const Action pc = step.state.threads[client].pc;
        isInClose = isInClose || pc == Action::CloseWake;
        if (pc == Action::CloseWake || pc == Action::AwaitWake) {
            waiters.insert(client);
        }
    }
    if (isInClose) {
        step.state.signalled = waiters;
    }
}

bool isSignalled(const StepBuilder& step) {
    return step.state.signalled.contains(step.thread);
}

bool takeSignal(StepBuilder& step) {
    const bool was = isSignalled(step);
    step.state.signalled.erase(step.thread);
    return was;
}

void holdDrained(StepBuilder& step) {
    if (step.model.scenario().faults.terminated > 0) {
        step.state.holdingDrained.insert(step.thread);
    }
}

bool holdsDrained(const StepBuilder& step) {
    return step.slot < 0 && step.state.holdingDrained.contains(step.thread);
}

void loseDrained(StepBuilder& step) {
    step.state.hasLostDrained = true;
}

}  // namespace detail
}  // namespace tpe::model
