#pragma once

#include "model/pool/model.hpp"

// What the actions compute with in the search. The proof compiles the same actions against
// model/proof/symbolic/values.hpp, where these names stand for terms.
#define TPE_MODEL_VALUES concrete

namespace tpe::model::detail {
inline namespace concrete {

using Int = int;
using Count = std::uint8_t;
template <typename Plain>
using Value = Plain;

class StepBuilder;

inline int unusedSlot(const State& state) {
    const int slot = state.slotsInUse.lowestAbsent();
    if (slot == maxSlots) {
        throw OutOfWorkerSlots();
    }
    return slot;
}

// An action has no loop, since the proof cannot follow one. These stand in for its loops.

// The workers that wait on a hand-off queue and have not been handed a task.
inline SlotSet receiversIn(const State& state) {
    SlotSet receivers;
    for (int worker : state.waiting) {
        if (state.handed[worker] == none) {
            receivers.insert(worker);
        }
    }
    return receivers;
}

// Empties the queue, and gives each of its tasks that fate.
inline void settleQueue(State& state, Fate fate) {
    while (!state.queue.empty()) {
        Fate& had = state.fate[state.queue.pop()];
        had = had == Fate::pending ? fate : Fate::twice;
    }
}

// Takes the cancelled tasks out of the queue, and gives each the fate `removed`.
inline void removeCancelled(const Model& model, State& state) {
    for (const TaskQueue<maxTasks> queued = state.queue; const int task : queued) {
        if (model.task(task).behaviour == TaskBehaviour::cancelled) {
            state.queue.remove(task);
            state.fate[task] = state.fate[task] == Fate::pending ? Fate::removed : Fate::twice;
        }
    }
}

}  // namespace concrete
}  // namespace tpe::model::detail
