#pragma once

#include <cstdint>

#include "model/pool/action.hpp"
#include "model/pool/containers.hpp"
#include "model/scenario/scenario.hpp"

namespace tpe::model {

// A worker holds a slot from the factory's call to its own last action. One that never starts gives
// the slot back in AddWorkerFailedLock.
inline constexpr int maxSlots = 16;
inline constexpr int maxThreads = maxClients + maxSlots;

enum class RunState : std::uint8_t { running, shutdown, stop, tidying, terminated };

struct Ctl {
    RunState runState = RunState::running;
    std::uint8_t workerCount = 0;

    bool operator==(const Ctl&) const = default;
};

// A task is `skipped` if beforeExecute throws. `twice` is what it gets in place of a second fate.
enum class Fate : std::uint8_t {
    pending,
    run,
    rejected,
    discarded,
    removed,
    returned,
    skipped,
    twice
};

// Java's lock word: -1, 0 and 1.
enum class WorkerLock : std::int8_t { notStarted = -1, unlocked = 0, locked = 1 };

// Where addWorker and tryTerminate return to.
enum class AfterAddWorker : std::uint8_t { finish, offer, reject, setCore, close };
enum class AfterTryTerminate : std::uint8_t {
    notCalled,
    finish,
    reject,
    addWorker,
    addWorkerFailed,
    workerExit,
    execute,
    close,
    leaveClose,
};

// A thread's program counter and locals. A local that is dead has its default value.
struct Thread {
    Action pc = Action::None;
    std::uint8_t call = 0;  // A client's current call.
    SmallIndex task;        // The task in hand: `command`, `firstTask` or `task` in Java.
    Ctl seen;               // The last value read from ctl: `c`.
    AfterAddWorker afterAddWorker = AfterAddWorker::finish;
    AfterTryTerminate afterTryTerminate = AfterTryTerminate::notCalled;
    SmallIndex worker;         // The slot being added or interrupted, or that close works in.
    SlotSet unvisited;         // What is left of a loop over `workers`.
    std::uint8_t toStart = 0;  // setCorePoolSize: `delta`, then `k`.
    bool coreBound = false;    // addWorker: `core`.
    bool timed = false;
    bool timedOut = false;
    bool abrupt = false;
    bool nothingDiscarded = false;
    bool expiresAtOnce = false;   // getTask has read a keep-alive of 0.
    bool wasInterrupted = false;  // close: `interrupted`.

    bool operator==(const Thread&) const = default;
};

// A set of clients, of which there are no more than slots.
using ClientSet = SlotSet;
static_assert(maxClients <= maxSlots);

struct State {
    Ctl ctl;
    SmallIndex mainLock;  // The thread that holds it.
    bool allowCoreThreadTimeOut = false;
    int core = 0;
    int max = 0;
    int keepAlive = initialKeepAlive;
    TaskQueue<maxTasks> queue;

    SlotSet slotsInUse;
    SlotSet workers;  // Java's set.
    SlotSet interrupted;
    SlotSet waiting;                     // From GetTaskAwaitHandoff to GetTaskReceive.
    Table<SmallIndex, maxSlots> handed;  // The task that a waiting worker has been handed.
    Table<WorkerLock, maxSlots> workerLock;

    // Only callers.cpp writes these.
    ClientSet interruptedClosers;
    ClientSet signalled;  // Woken from a wait for termination before it has come.
    // In a shutdownNow with tasks to return, where terminated() may throw.
    ClientSet holdingDrained;
    bool hasLostDrained = false;

    // History, which the properties read.
    int largestMax = 0;
    std::uint8_t terminatedRuns = 0;
    Table<Fate, maxTasks> fate;

    std::uint8_t factoryFaultsLeft = 0;
    std::uint8_t startFaultsLeft = 0;
    std::uint8_t beforeExecuteFaultsLeft = 0;
    std::uint8_t afterExecuteFaultsLeft = 0;
    std::uint8_t terminatedFaultsLeft = 0;

    Table<Thread, maxThreads> threads;  // The clients, then the worker slots.

    bool operator==(const State&) const = default;
};

}  // namespace tpe::model
