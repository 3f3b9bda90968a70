#include "properties/pool/refinement/teardown.hpp"

namespace tpe::refinement {

bool runToEnd(detail::World& world, std::size_t mostMoves) {
    std::vector<engine::Move> moves;
    for (std::size_t count = 0; count < mostMoves && !world.failure(); ++count) {
        listMoves(world.threads(), engine::Timeouts::whenIdle, moves);
        if (moves.empty()) {
            return world.allHaveEnded();
        }
        const engine::Move move = moves.back();
        do {
            world.step(move);
        } while (!world.failure() && world.allows(move) && ++count < mostMoves);
    }
    return false;
}

}  // namespace tpe::refinement
