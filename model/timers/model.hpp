#pragma once

// The model of the scheduled pool. Like Java's class, it extends the pool: actions/ has the methods
// that it adds, and inheritance.cpp joins them to the pool's.

#include <vector>

#include "model/pool/model.hpp"
#include "model/timers/state.hpp"

namespace tpe::model::timers {

// What a step touches, where the pool has no word for it.
enum class Touch : std::uint8_t { pool, tick, readClock, loadPolicy, storePolicy, future };

struct Step {
    int thread = 0;
    Action action = Action::Inherited;
    model::Action inherited = model::Action::None;
    Touch touch = Touch::pool;
    Access access{};  // Under Touch::pool.
    Policy policy{};  // That is loaded or stored.
    State next;

    // As the pool's model would have it.
    model::Step inPool() const;
};

class Model {
public:
    Model(Scenario scenario, Semantics semantics);

    const Scenario& scenario() const { return scenario_; }
    // Its clients make the calls that the subclass inherits, and stand-ins for the others.
    const model::Model& pool() const { return pool_; }

    int timerCount() const { return static_cast<int>(scenario_.timers.size()); }
    const TimerSpec& timer(int index) const {
        return scenario_.timers[static_cast<std::size_t>(index)];
    }
    // Null for a worker, and for a client that has made all its calls.
    const Call* callOf(const State& state, int thread) const;
    // Whether the call that schedules the timer has returned or thrown.
    bool isScheduled(const State& state, int timer) const;

    State initialState() const;
    // Every enabled step, by thread, in a fixed order. Throws OutOfWorkerSlots.
    std::vector<Step> successors(const State& state) const;

private:
    void appendOwnStep(const State& state, int thread, Action action,
                       std::vector<Step>& steps) const;

    Scenario scenario_;
    model::Model pool_;
};

}  // namespace tpe::model::timers
