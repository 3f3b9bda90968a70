#pragma once

#include <optional>

#include "properties/pool/judge/event.hpp"
#include "properties/pool/refinement/worker_history.hpp"

namespace tpe::refinement {

// What that simulated thread's operation is to Java, told by the address that it touches. Nothing
// for state that the model leaves out, and for a step of the environment.
std::optional<judging::Event> poolAccessOf(int thread, const detail::platform::Request& request,
                                           const detail::PoolFields& pool,
                                           const WorkerHistory& workers,
                                           bool showsKeepAlive = false);

// The same once it is carried out, with its outcome and value.
std::optional<judging::Event> poolAccessOf(const detail::Event& event,
                                           const detail::PoolFields& pool,
                                           const WorkerHistory& workers,
                                           bool showsKeepAlive = false);

}  // namespace tpe::refinement
