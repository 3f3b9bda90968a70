#pragma once

#ifdef TPE_MODEL_SYMBOLIC
#include "model/proof/symbolic/values.hpp"
#else
#include "model/pool/values.hpp"
#endif

namespace tpe::model::detail {

// One thread's action in the making. It turns `step.next`, which starts as a copy of the current
// state, into the next state. An action makes exactly one of the accesses below. It holds numbers
// as `Int`, and has no loop, so that the proof can run it on terms.
class TPE_MODEL_VALUES::StepBuilder {
public:
    StepBuilder(const Model& owner, Step& step, Int choice)
        : model(owner),
          state(step.next),
          self(step.next.threads[step.thread]),
          thread(step.thread),
          slot(owner.slotOfThread(step.thread)),
          access_(step.access),
          choice_(choice) {}

    const Model& model;
    State& state;
    Thread& self;
    const Int thread;
    const Int slot;  // Negative for a client.

    const Call& call() const { return model.callOf(thread, self); }
    const PoolSettings& pool() const { return model.scenario().pool; }
    bool repaired() const { return model.semantics() == Semantics::repaired; }

    // Sets the program counter. What was read from ctl survives only if it is passed on.
    void go(Action next, Ctl seen = {}) {
        self.pc = next;
        self.seen = seen;
    }

    // An action with several outcomes is run once for each. With none, it is not enabled.
    Int outcomes() const { return outcomes_; }
    Int choose(Int count) {
        outcomes_ = count;
        return choice_;
    }
    void await(bool condition) { outcomes_ = condition ? outcomes_ : 0; }

    Ctl loadCtl() { return read(AccessKind::loadCtl, state.ctl); }
    void storeCtl(Ctl value) { write(AccessKind::storeCtl, state.ctl, value); }
    bool casCtl(Ctl expected, Ctl value) {
        const bool equal = attempt(AccessKind::casCtl, state.ctl == expected);
        state.ctl = equal ? value : state.ctl;
        return equal;
    }
    void decrementWorkerCount() { write(AccessKind::addCtl, state.ctl, plus(state.ctl, -1)); }
    static Ctl plus(Ctl ctl, Int workers) {
        return {ctl.runState, static_cast<Count>(ctl.workerCount + workers)};
    }

    Int loadCore() { return read(AccessKind::loadCore, state.core); }
    Int loadMax() { return read(AccessKind::loadMax, state.max); }
    bool loadCoreTimeOut() {
        return read(AccessKind::loadCoreTimeOut, state.allowCoreThreadTimeOut);
    }
    void storeCore(Int size) { write(AccessKind::storeCore, state.core, size); }
    void storeMax(Int size) {
        write(AccessKind::storeMax, state.max, size);
        state.largestMax = std::max(state.largestMax, size);
    }
    void storeCoreTimeOut(bool allow) {
        write(AccessKind::storeCoreTimeOut, state.allowCoreThreadTimeOut, allow);
    }

    Int loadKeepAlive() { return read(AccessKind::loadKeepAlive, state.keepAlive); }
    void storeKeepAlive(Int time) { write(AccessKind::storeKeepAlive, state.keepAlive, time); }

    void lockMain() {
        await(state.mainLock == none);
        write(AccessKind::lockMain, state.mainLock, thread);
    }
    void unlockMain() { write(AccessKind::unlockMain, state.mainLock, none); }

    void lockOwnWorker() {
        await(state.workerLock[slot] == WorkerLock::unlocked);
        write(AccessKind::lockWorker, state.workerLock[slot], WorkerLock::locked, slot);
    }
    bool tryLockWorker(Int worker) {
        auto& lock = state.workerLock[worker];
        const bool free = attempt(AccessKind::tryLockWorker, lock == WorkerLock::unlocked, worker);
        if (free) {
            lock = WorkerLock::locked;
        }
        return free;
    }
    void unlockWorker(Int worker) {
        write(AccessKind::unlockWorker, state.workerLock[worker], WorkerLock::unlocked, worker);
    }
    Value<WorkerLock> loadWorkerLock(Int worker) {
        return read(AccessKind::loadWorkerLock, state.workerLock[worker], worker);
    }

    bool isInterrupted(Int worker) {
        return read(AccessKind::loadInterrupt, state.interrupted.contains(worker), worker);
    }
    void interrupt(Int worker) {
        record(AccessKind::setInterrupt, worker);
        state.interrupted.insert(worker);
    }
    bool clearOwnInterrupt() {
        const bool was = read(AccessKind::clearInterrupt, state.interrupted.contains(slot), slot);
        state.interrupted.erase(slot);
        return was;
    }

    bool queueIsEmpty() { return read(AccessKind::queueIsEmpty, state.queue.empty()); }
    Int queueSize() { return read(AccessKind::queueSize, state.queue.size()); }
    bool offer(Int task);
    Int poll();  // `none` if the queue is empty.
    bool remove(Int task);
    void drain(Fate fate);
    void purge();
    // These two put the task into `self.task`.
    Outcome take();
    Outcome receive();
    void awaitHandoff();

    Int newThread();  // The new worker's slot, or `none`.
    bool startThread(Int worker);
    Int newWorker();  // A slot with no thread. This and startWorker make no access.
    void startWorker(Int worker);
    void freeSlot(Int worker);

    void beginTask();
    bool endTask();  // Whether it returned normally.
    void policyActs(Fate fate);
    // Whether the hook returned normally.
    bool runBeforeExecute();
    bool runAfterExecute();
    bool runTerminatedHook();
    void interruptClose();
    void endClose() { record(AccessKind::endClose); }

    void settle(Int task, Fate fate) {
        state.fate[task] = state.fate[task] == Fate::pending ? fate : Fate::twice;
    }

private:
    void record(AccessKind kind, Int worker = none, Int task = none) {
        access_ = {.kind = kind, .slot = worker, .task = task};
    }
    template <typename Type>
    Type read(AccessKind kind, Type value, Int worker = none) {
        record(kind, worker);
        return value;
    }
    template <typename Type>
    void write(AccessKind kind, Type& variable, std::type_identity_t<Type> value,
               Int worker = none) {
        record(kind, worker);
        variable = value;
    }
    bool attempt(AccessKind kind, bool succeeds, Int worker = none, Int task = none) {
        record(kind, worker, task);
        access_.outcome = succeeds ? Outcome::ok : Outcome::failed;
        return succeeds;
    }
    Outcome endWait(AccessKind kind, bool hasTask, bool mayBeInterrupted);
    bool faultStrikes(Count& faultsLeft);

    Access& access_;
    Int choice_;
    Int outcomes_ = 1;
};

#define TPE_DECLARE_ACTION(name) void name(StepBuilder& step);
TPE_MODEL_ACTIONS(TPE_DECLARE_ACTION)
#undef TPE_DECLARE_ACTION

// The calls and returns between Java's methods. They make no access.
// The client's call returns or throws, or the worker's thread ends.
void finish(StepBuilder& step);
// False for a call that throws before it makes any access.
bool beginCall(Thread& thread, const Call& call, const Model& model);
Action firstOfSetter(const Call& call, const Model& model);  // After the lock of R3.
void reject(StepBuilder& step);
void offerOrGrow(StepBuilder& step, Ctl ctl);
enum class Bound { core, max };
void addWorker(StepBuilder& step, Bound bound,
               AfterAddWorker after);  // `firstTask` is the task in hand.
// An exception leaves addWorker or tryTerminate, with only their finally blocks still to run.
void throwToCaller(StepBuilder& step);
void tryTerminate(StepBuilder& step, AfterTryTerminate after);
void returnFromTryTerminate(StepBuilder& step);
void visitIdleWorkers(StepBuilder& step);  // The loop of interruptIdleWorkers, with mainLock held.
void visitAllWorkers(StepBuilder& step);   // The loop of interruptWorkers.
bool isOrderlyShutdown(const StepBuilder& step);  // In shutdown, or in close before an interrupt.
void awaitClosed(StepBuilder& step);              // What close does after its shutdown.

// Who waits for whom, from callers.cpp. These make no access, and change no field of the pool.
// A deputy is the client of the thread's task, or the worker that it has become in close.
bool hasDeputy(const StepBuilder& step);
void beginCallsOfTask(StepBuilder& step);
bool runsOnAWorker(const StepBuilder& step);
void lendThread(StepBuilder& step, Int worker);
bool ownThreadsHaveEnded(const StepBuilder& step);
// The interrupt flag of a client in close.
void interruptIfInClose(StepBuilder& step);
bool takeInterrupt(StepBuilder& step);
// A signal of `termination` that comes before TERMINATED.
void signalIfAThreadIsInClose(StepBuilder& step);
bool isSignalled(const StepBuilder& step);
bool takeSignal(StepBuilder& step);
// The tasks that shutdownNow has drained and not yet returned.
void holdDrained(StepBuilder& step);
bool holdsDrained(const StepBuilder& step);
void loseDrained(StepBuilder& step);

}  // namespace tpe::model::detail
