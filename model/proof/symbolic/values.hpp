#pragma once

#include "model/proof/symbolic/state.hpp"

// What the actions compute with in the proof: the twin of model/pool/values.hpp.
#define TPE_MODEL_VALUES symbolic

namespace tpe::model::detail {
inline namespace symbolic {

class StepBuilder;

// The proof has no use for the record of an access.
struct Access {
    AccessKind kind = AccessKind::loadCtl;
    Outcome outcome = Outcome::ok;
    Int slot = none;
    Int task = none;
    Bool timed = false;
};

struct Step {
    Int thread;
    Access access;
    State next;
};

// The model of every scenario.
class Model {
public:
    explicit Model(Semantics semantics) : semantics_(semantics) {}

    Semantics semantics() const { return semantics_; }
    static const Scenario& scenario() { return anyScenario(); }
    static Int taskCount() { return scenario().taskCount; }
    static Bool setsKeepAlive() { return scenario().setsKeepAlive; }
    static TaskSpec task(Int index) { return scenario().tasks[index]; }
    static Int threadOfSlot(Int slot) { return slot; }
    static Int slotOfThread(Int thread) { return thread; }
    static const Call& callOf(Int /*thread*/, const Thread& locals) { return locals.call; }

private:
    Semantics semantics_;
};

inline Int unusedSlot(const State& state) {
    const Int slot = choose(proof::chosenSlot());
    proof::assume((slot >= 0).term);
    proof::assume(proof::negation(state.slotsInUse.contains(slot).term));
    return slot;
}

inline Int anyCount() {
    const Int count = choose(proof::chosenCount());
    proof::assume((count >= 0).term);
    return count;
}

// Their number is left open, so a hand-off may fail at any time.
inline SlotSet receiversIn(const State& state) {
    const Bool isFree = state.handed[formalElement()] == none;
    return {select(state.waiting.hasElement, isFree, false), anyCount()};
}

// Gives the task at the formal index that fate, so many times.
inline void settleEach(State& state, Int times, Fate fate) {
    Value<Fate>& had = state.fate.atIndex();
    const auto afterOne = select<Fate>(had == Fate::pending, fate, Fate::twice);
    had = select(times == 0, had, select(times == 1, afterOne, Fate::twice));
}

inline void settleQueue(State& state, Fate fate) {
    settleEach(state, state.queue.copiesOf(formalIndex()), fate);
    state.queue = {};
}

inline void removeCancelled(const Model& /*model*/, State& state) {
    const auto cancelledCopiesOf = [&state](Int task) {
        const Bool isCancelled = Model::task(task).behaviour == TaskBehaviour::cancelled;
        return select(isCancelled, state.queue.copiesOf(task), 0);
    };
    settleEach(state, cancelledCopiesOf(formalIndex()), Fate::removed);
    state.queue.copiesOfElement = state.queue.copiesOfElement - cancelledCopiesOf(formalElement());
    state.queue.count = anyCount();
}

}  // namespace symbolic
}  // namespace tpe::model::detail
