#pragma once

#include <limits>

#include "model/timers/model.hpp"

namespace tpe::model::timers {

// One thread's action in the making. It turns `step.next`, which starts as a copy of the current
// state, into the next state. An action makes exactly one of the accesses below.
class StepBuilder {
public:
    StepBuilder(const Model& owner, Step& step)
        : model(owner),
          state(step.next),
          self(step.next.frames[step.thread]),
          thread(step.thread),
          step_(step) {}

    const Model& model;
    State& state;
    Frame& self;
    const int thread;

    bool isWorker() const { return model.pool().slotOfThread(thread) >= 0; }
    bool isIn(CallKind kind) const { return !isWorker() && call().kind == kind; }
    const Call& call() const { return *model.callOf(state, thread); }
    bool repaired() const { return model.pool().semantics() == Semantics::repaired; }
    // The timer in hand.
    Timer& timer() { return state.timers[self.timer]; }
    const TimerSpec& spec() const { return model.timer(self.timer); }

    void go(Action next) { self.pc = next; }
    void await(bool condition) { isEnabled_ = condition; }
    bool isEnabled() const { return isEnabled_; }

    Ctl loadCtl();
    bool isShutdown() { return loadCtl().runState >= RunState::shutdown; }
    bool isStopped() { return loadCtl().runState >= RunState::stop; }
    int loadCore();
    bool load(Policy policy);
    void store(Policy policy, bool value);

    void tick();
    // Java's triggerTime: reads the clock, and adds the delay.
    Time triggerTime(int delay);

    // The queue. `remove` finds the timer in hand only if it is there for no later than `dueBy`.
    void add();
    bool remove(Time dueBy = std::numeric_limits<Time>::max());
    // Returns a bit for each timer that it took out.
    template <class Predicate>
    std::uint8_t removeIf(const Predicate& matches) {
        step_.access.kind = AccessKind::queueDrain;
        unsigned removed = 0;
        for (int index = 0; index < model.timerCount(); ++index) {
            removed |= matches(index) && state.pool.queue.remove(index) ? 1U << index : 0;
        }
        return static_cast<std::uint8_t>(removed);
    }

    // The future. `complete` and `cancel` change only one that is pending.
    FutureState loadFuture();
    void complete(FutureState outcome);
    bool cancel(int index);

    void beginTask();
    bool endTask();  // Whether it returned normally.
    void reject();

private:
    void record(AccessKind kind, bool succeeds = true);

    Step& step_;
    bool isEnabled_ = true;
};

#define TPE_DECLARE_ACTION(name) void name(StepBuilder& step);
TPE_TIMER_ACTIONS(TPE_DECLARE_ACTION)
#undef TPE_DECLARE_ACTION

// The calls and returns between Java's methods. They make no access.
void canRunInCurrentRunState(StepBuilder& step, AfterCanRun after);
void returnToDelayedExecute(StepBuilder& step, bool canRun);
void returnToRun(StepBuilder& step, bool canRun);
void returnToReExecute(StepBuilder& step, bool canRun);
void returnToReExecuteRecheck(StepBuilder& step, bool canRun);

// inheritance.cpp
// The client's call ends, or the worker goes back to runWorker.
void leave(StepBuilder& step);
void addWorker(StepBuilder& step, bool core, AfterPool after = AfterPool::leave);
void tryTerminate(StepBuilder& step, AfterPool after);
// Takes over a client that has come to a call which the subclass defines.
void enterCall(const Model& model, State& state, int client);
void appendInheritedSteps(const Model& model, const State& state, int thread,
                          std::vector<Step>& steps);

}  // namespace tpe::model::timers
