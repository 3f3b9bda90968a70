#pragma once

#include <cstdint>

#include "model/pool/state.hpp"
#include "model/timers/action.hpp"
#include "model/timers/scenario.hpp"

namespace tpe::model::timers {

// It ticks whenever it likes, so any thread can be late by any number of ticks.
inline constexpr int clockThread = maxThreads;

using Time = std::uint8_t;

// FutureTask has a model of its own. Here each of its methods takes effect at one instant.
enum class FutureState : std::uint8_t { pending, succeeded, failed, cancelled };

// Java's ScheduledFutureTask.
struct Timer {
    Time time = 0;
    std::uint8_t sequenceNumber = 0;
    FutureState future = FutureState::pending;

    // History, which the properties read.
    Time notBefore = 0;      // When the contract lets its next run begin.
    std::uint8_t runs = 0;   // That have begun, up to 2.
    bool isDropped = false;  // The pool cancelled it, and had not stopped.
};

// Where canRunInCurrentRunState returns to.
enum class AfterCanRun : std::uint8_t { delayedExecute, run, reExecute, reExecuteRecheck };

// Where the pool's method returns to.
enum class AfterPool : std::uint8_t {
    notCalled,
    leave,
    reject,
    checkRunState,
    cancel,
    ensurePrestart,
    reloadCoreUnlessStarted,
    unlockShutdown,
};

// A thread's program counter and locals in the subclass. A dead local has its default value.
struct Frame {
    Action pc = Action::Inherited;
    SmallIndex timer;
    AfterCanRun afterCanRun = AfterCanRun::delayedExecute;
    AfterPool afterPool = AfterPool::notCalled;
    Time firstTime = 0;            // delayedExecute, under `repaired`.
    std::uint8_t workerCount = 0;  // ensurePrestart: `wc`.
    std::uint8_t swept = 0;        // onShutdown: a bit for each timer that it has removed.
    bool keepDelayed = false;
    bool keepPeriodic = false;
    bool sawCancelled = false;
    // The last worker has timed out, and has stayed because of the queue.
    bool hasTimedOutInVain = false;

    bool operator==(const Frame&) const = default;
};

struct State {
    // Its tasks are the timers. Its queue is in the order in which they fall due.
    model::State pool;
    Time now = 0;
    std::uint8_t sequencer = 0;
    Policies policies;
    Table<Timer, maxTimers> timers;
    Table<Frame, clockThread + 1> frames;

    bool isDue(int timer) const { return timers[timer].time <= now; }
    bool isQueued(int timer) const {
        return std::find(pool.queue.begin(), pool.queue.end(), timer) != pool.queue.end();
    }
};

}  // namespace tpe::model::timers
