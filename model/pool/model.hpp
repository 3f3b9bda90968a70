#pragma once

// The model of the pool: a state, the initial state, and the steps that lead on from a state.
// Beside it: properties.hpp judges states and steps, describe.hpp puts them into words,
// check.hpp searches them.

#include <stdexcept>
#include <vector>

#include "model/pool/state.hpp"
#include "model/scenario/scenario.hpp"

namespace tpe::model {

enum class AccessKind : std::uint8_t {
    loadCtl,
    storeCtl,
    casCtl,
    addCtl,
    loadCore,
    storeCore,
    loadMax,
    storeMax,
    loadCoreTimeOut,
    storeCoreTimeOut,
    loadKeepAlive,
    storeKeepAlive,
    lockMain,  // Outermost only. The wait in awaitTermination is an unlock and a lock.
    unlockMain,
    lockWorker,
    tryLockWorker,
    unlockWorker,
    loadWorkerLock,
    loadInterrupt,
    setInterrupt,
    clearInterrupt,  // Thread.interrupted(): test and clear.
    queueOffer,
    queuePoll,
    queueIsEmpty,
    queueSize,
    queueRemove,
    queueDrain,
    queueTake,     // take or timed poll on a buffered queue.
    queueWait,     // On a hand-off queue, their first half: the worker starts to wait.
    queueReceive,  // And their second half.
    newThread,
    startThread,
    beginTask,
    endTask,
    terminatedHook,
    policyActs,
    beforeExecuteHook,
    afterExecuteHook,
    interruptClose,
    endClose,
};

// `failed` is a CAS, tryLock, offer, poll, remove, factory or start that did not succeed, or a task
// or hook that threw. Loads are always `ok`.
enum class Outcome : std::uint8_t { ok, failed, interrupted, timedOut };

// What a step touches.
struct Access {
    AccessKind kind = AccessKind::loadCtl;
    Outcome outcome = Outcome::ok;
    // The worker whose lock or flag it is, who takes or is handed a task, who is made or started.
    int slot = none;
    int task = none;     // The task that is offered, taken out, begun, ended or rejected.
    bool timed = false;  // queueTake, queueWait and queueReceive: a timed poll.
};

struct Step {
    Step(int actor, Action taken, const State& from) : thread(actor), action(taken), next(from) {}

    int thread;
    Action action;
    Access access;
    State next;
};

// A run needs more than maxSlots workers at once, so nothing can be concluded from it.
class OutOfWorkerSlots : public std::runtime_error {
public:
    OutOfWorkerSlots() : std::runtime_error("the model's 16 worker slots") {}
};

// Each task that makes calls is a client too, after the scenario's threads. It starts when the task
// begins, and the thread that runs the task stands still until it is done. In the same way, a
// client in close stands still while it is a worker.
class Model {
public:
    // The scenario must be within the limits of scenario.hpp.
    Model(Scenario scenario, Semantics semantics);

    const Scenario& scenario() const { return scenario_; }
    Semantics semantics() const { return semantics_; }

    int clientCount() const { return clientCount_; }
    int taskCount() const { return static_cast<int>(scenario_.tasks.size()); }
    int threadOfSlot(int slot) const { return clientCount_ + slot; }
    int slotOfThread(int thread) const { return thread - clientCount_; }  // Negative for a client.
    int threadCount(const State& state) const {  // No thread from this number on is in use.
        return clientCount_ + std::bit_width(state.slotsInUse.bits);
    }

    State initialState() const;

    // Every enabled step, by thread, in a fixed order. These throw OutOfWorkerSlots.
    std::vector<Step> successors(const State& state) const;
    std::vector<Step> successors(const State& state, int thread) const;
    void appendSuccessors(const State& state, int thread, std::vector<Step>& steps) const;

    const std::vector<Call>& callsOf(int client) const {
        return calls_[static_cast<std::size_t>(client)];
    }
    const Call& callOf(int client, const Thread& locals) const {
        return callsOf(client)[locals.call];
    }
    int clientOfTask(int task) const { return clientOfTask_[task]; }  // `none` if it has no calls.
    int taskOfClient(int client) const { return taskOfClient_[client]; }  // `none` for a thread.
    // The keep-alive's value is no part of a scenario that never sets it.
    bool setsKeepAlive() const { return setsKeepAlive_; }

    // The one that acts in that thread's place just now, or `none`.
    int deputyOf(const State& state, int thread) const;
    // The thread that runs the task of that client, or `none`.
    int runnerOf(const State& state, int client) const;

    const TaskSpec& task(int index) const {
        return scenario_.tasks[static_cast<std::size_t>(index)];
    }

    // The call that executes a task.
    struct Submission {
        int client;
        int call;
    };
    Submission submissionOf(int task) const { return submissions_[task]; }

    // Whether the task's client has come to that call.
    bool isSubmitted(const State& state, int task) const {
        const Thread& client = state.threads[submissions_[task].client];
        return client.call + (client.pc == Action::None ? 0 : 1) > submissions_[task].call;
    }

private:
    Scenario scenario_;
    Semantics semantics_;
    std::vector<std::vector<Call>> calls_;
    int clientCount_ = 0;
    bool setsKeepAlive_;
    Table<SmallIndex, maxTasks> clientOfTask_;
    Table<SmallIndex, maxClients> taskOfClient_;
    Table<Submission, maxTasks> submissions_;
};

}  // namespace tpe::model
