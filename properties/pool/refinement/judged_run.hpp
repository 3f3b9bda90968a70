#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "impl/engine/program.hpp"
#include "model/checker/graph.hpp"
#include "properties/pool/refinement/result.hpp"

namespace tpe::refinement {

using model::checker::Turn;

// A step of the model that the code would not take.
struct Refusal {
    // How many it had taken before.
    std::size_t taken = 0;
    trace::Step step;
    trace::State from;
};

// One execution of a scenario of any kind, with every check made after each move.
class JudgedRun : public engine::Run {
public:
    using StateVisitor = std::function<void(model::checker::Bytes)>;

    // The moves that can be made now, until the next call. None once the run is over.
    [[nodiscard]] std::span<const Move> moves() const { return moves_; }
    std::span<const engine::Pending> threads() final {
        return moves_.empty() ? std::span<const engine::Pending>() : threads_;
    }
    // A run goes on after a violation, to find the others; see result().
    [[nodiscard]] const engine::Failure* failure() const final { return nullptr; }

    // Makes the code take a run of the model, from the initial state.
    virtual std::optional<Refusal> follow(std::span<const Turn> turns) = 0;

    [[nodiscard]] virtual const Result& result() const = 0;
    // From now on, result().trace gets each step.
    virtual void recordTrace() = 0;
    // It gets the model's state now, and after each of the model's steps.
    virtual void showStatesTo(StateVisitor visit) = 0;

protected:
    static constexpr std::size_t mostMoves = 200'000;

    std::vector<engine::Pending> threads_;
    std::vector<Move> moves_;
};

}  // namespace tpe::refinement
