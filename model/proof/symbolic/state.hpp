#pragma once

#include "model/pool/model.hpp"
#include "model/proof/symbolic/containers.hpp"

// The twins of the search's state and scenario. A worker's thread has the number of its slot, and
// the clients have those below `none`. In place of lists of calls, a thread holds its current one.
namespace tpe::model::detail {
inline namespace symbolic {

struct Ctl {
    Value<RunState> runState = RunState::running;
    Count workerCount = 0;

    Bool operator==(const Ctl& other) const {
        return Bool(proof::conjunction(
            {(runState == other.runState).term, (workerCount == other.workerCount).term}));
    }
};

struct Call {
    Value<CallKind> kind = model::Call{}.kind;
    Int task = 0;
    Int size = 0;
    Bool allow = false;

    Bool closes() const {
        return select<bool>(kind == CallKind::close, true, kind == CallKind::destroy);
    }
};

struct Thread {
    Value<Action> pc = Action::None;
    Call call;
    Int task = none;
    Ctl seen;
    Value<AfterAddWorker> afterAddWorker = AfterAddWorker::finish;
    Value<AfterTryTerminate> afterTryTerminate = AfterTryTerminate::notCalled;
    Int worker = none;
    SlotSet unvisited;
    Count toStart = 0;
    Bool coreBound = false;
    Bool timed = false;
    Bool timedOut = false;
    Bool abrupt = false;
    Bool nothingDiscarded = false;
    Bool expiresAtOnce = false;
    Bool wasInterrupted = false;
};

void collect(const std::string& prefix, Call& call, Leaves& leaves);
void collect(const std::string& prefix, Thread& thread, Leaves& leaves);

struct State {
    Ctl ctl;
    Int mainLock = none;
    Bool allowCoreThreadTimeOut;
    Int core;
    Int max;
    Int keepAlive = initialKeepAlive;
    TaskQueue queue;

    SlotSet slotsInUse;
    SlotSet workers;
    SlotSet interrupted;
    SlotSet waiting;
    Map<Int> handed{none};
    Map<Value<WorkerLock>> workerLock;

    Int largestMax;
    Count terminatedRuns = 0;
    Map<Value<Fate>> fate;

    Count factoryFaultsLeft;
    Count startFaultsLeft;
    Count beforeExecuteFaultsLeft;
    Count afterExecuteFaultsLeft;
    Count terminatedFaultsLeft;

    Map<Thread> threads;

    // History that the search reads from the clients' places in their lists.
    Map<Bool> submitted;
    Bool shutdownNowReturned = false;
};

void collect(const std::string& prefix, State& state, Leaves& leaves);

struct PoolSettings {
    Int core;
    Int max;
    Value<QueueKind> queue;
    Int capacity;
    Value<Policy> policy;
    Bool allowCoreThreadTimeOut;
};

struct Faults {
    Int threadFactory;
    Int threadStart;
    Int beforeExecute;
    Int afterExecute;
    Int terminated;
};

struct TaskSpec {
    Value<TaskBehaviour> behaviour;
};

void collect(const std::string& prefix, TaskSpec& task, Leaves& leaves);

struct Scenario {
    PoolSettings pool;
    Bool timeouts;
    Faults faults;
    Map<TaskSpec> tasks;
    Int taskCount;
    Bool setsKeepAlive;
};

void collect(const std::string& prefix, Scenario& scenario, Leaves& leaves);

// Each field of these is a variable.
const State& anyState();
const Scenario& anyScenario();
const Call& anyNextCall();

}  // namespace symbolic
}  // namespace tpe::model::detail
