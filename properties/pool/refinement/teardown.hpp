#pragma once

#include <cstddef>

#include "impl/sim/world.hpp"

namespace tpe::refinement {

// Lets the threads run, the newest first, since that is the one which ends the others. False if
// some have not ended within that many moves.
bool runToEnd(detail::World& world, std::size_t mostMoves);

}  // namespace tpe::refinement
