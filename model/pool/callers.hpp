#pragma once

#include "model/pool/model.hpp"

namespace tpe::model::detail {

// A client about to take its first action from call number `index` on.
Thread clientAt(const Model& model, int client, std::size_t index);

// Whether it is the client of a task that a worker runs, however deep inside other tasks.
bool isOnAWorker(const Model& model, const State& state, int client);

inline bool isInClose(const Model& model, const State& state, int client) {
    const Thread& thread = state.threads[client];
    return thread.pc != Action::None && model.callsOf(client)[thread.call].closes();
}

// Whether that client is in close, and works in the slot `worker` meanwhile.
inline bool isLent(const Thread& client) {
    return client.pc == Action::CloseLock && client.worker != none;
}

// Whether an interrupt makes that call a shutdownNow (R11).
inline bool stopsOnInterrupt(const Model& model, const Call& call) {
    return call.kind == CallKind::close || model.semantics() == Semantics::jdk;
}

// The slots of the threads that the pool has made.
SlotSet ownThreads(const Model& model, const State& state);

}  // namespace tpe::model::detail
