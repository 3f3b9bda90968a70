#pragma once

#include <array>
#include <cstdint>

#include "model/future/action.hpp"
#include "model/future/scenario.hpp"

namespace tpe::model::future {

// FutureTask's `state`.
enum class Phase : std::uint8_t {
    fresh,
    completing,
    normal,
    exceptional,
    cancelled,
    interrupting,
    interrupted,
};

// How a call has ended.
enum class Answer : std::uint8_t {
    nothing,
    yes,
    no,
    value,
    failure,
    cancellation,
    timeOut,
    interruption,
};

inline constexpr std::int8_t nobody = -1;

// Of threads, or of futures.
struct SmallSet {
    std::uint8_t bits = 0;

    [[nodiscard]] bool isEmpty() const { return bits == 0; }
    [[nodiscard]] bool contains(int member) const { return (bits >> member & 1) != 0; }
    void insert(int member) { bits |= static_cast<std::uint8_t>(1 << member); }
    void erase(int member) { bits &= static_cast<std::uint8_t>(~(1 << member)); }
};

struct FutureState {
    Phase phase = Phase::fresh;
    std::int8_t runner = nobody;
    // Java's `outcome`, as the thread that has made the value or the exception.
    std::int8_t outcome = nobody;
    SmallSet waiters;
    // The callable has been called for the last time.
    bool isSpent = false;

    // The rest is only for the properties.
    bool isDropped = false;
    // How often a thread has won the right to end it.
    std::uint8_t endings = 0;
    // Calls of the callable, less those that runAndReset has completed.
    std::uint8_t openCalls = 0;
};

// The variables of a thread's current call.
struct Locals {
    std::int8_t runner = nobody;  // cancel's `t`.
    bool fails = false;           // It is setting an exception.
    bool ran = false;             // As in runAndReset.
    bool isQueued = false;        // As in awaitDone.
    bool isParked = false;
    bool isOverdue = false;
    bool beganDone = false;  // For DoneIsFinal.
};

// Of the call that a thread has just ended. It is forgotten at the thread's next step.
struct Reply {
    Answer answer = Answer::nothing;
    std::int8_t outcome = nobody;  // Of a value or a failure.
    bool beganDone = false;
};

struct ThreadState {
    Action pc = Action::None;
    std::uint8_t call = 0;
    Locals locals;
    Reply reply;
    // The interrupt flag is set if either of these is: by an `interrupt`, or by whose cancel.
    bool isInterruptedOutright = false;
    SmallSet cancelInterrupts;

    [[nodiscard]] bool isInterrupted() const {
        return isInterruptedOutright || !cancelInterrupts.isEmpty();
    }
    void clearInterrupt() {
        isInterruptedOutright = false;
        cancelInterrupts = {};
    }
};

struct State {
    std::array<FutureState, mostFutures> futures;
    std::array<ThreadState, mostClients + 1> threads;

    FutureState& future(int index) { return futures[static_cast<std::size_t>(index)]; }
    ThreadState& thread(int index) { return threads[static_cast<std::size_t>(index)]; }
    const FutureState& future(int index) const { return futures[static_cast<std::size_t>(index)]; }
    const ThreadState& thread(int index) const { return threads[static_cast<std::size_t>(index)]; }
};

// The thread must not have ended.
inline const FutureCall& currentCall(const FutureScenario& scenario, const State& state,
                                     int thread) {
    return scenario.callsOf(thread)[state.thread(thread).call];
}

}  // namespace tpe::model::future
