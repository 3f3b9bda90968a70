#include "properties/pool/refinement/checked_run.hpp"

#include <algorithm>

#include "impl/engine/segments.hpp"
#include "model/pool/describe.hpp"
#include "model/pool/search/codec.hpp"
#include "model/pool/trace.hpp"
#include "properties/pool/refinement/port.hpp"
#include "properties/pool/refinement/run.hpp"

namespace tpe::refinement {

bool CheckedRun::take(const model::Step& step) {
    // Steps that the model has no action for, such as the reads of toString(), may come first.
    constexpr int mostFreeSteps = 1000;
    const int thread = mapping() != nullptr ? mapping()->threadOf(step.thread) : model::none;
    for (int count = 0; thread != model::none && count < mostFreeSteps; ++count) {
        const std::optional<Move> move = moveTowards(thread, step);
        if (!move || std::ranges::find(moves_, *move) == moves_.end()) {
            return false;
        }
        this->step(*move);
        if (mapping() == nullptr) {
            return false;
        }
        if (judge_.tookAction()) {
            // These two tell a thread's steps apart.
            const model::Access& taken = mapping()->lastAccess();
            return taken.slot == step.access.slot && taken.outcome == step.access.outcome;
        }
    }
    return false;
}

std::size_t CheckedRun::takeAll(std::span<const model::Step> path) {
    const auto isTaken = [this](const model::Step& step) { return take(step); };
    return static_cast<std::size_t>(std::ranges::find_if_not(path, isTaken) - path.begin());
}

std::optional<Refusal> CheckedRun::follow(std::span<const Turn> turns) {
    const model::State initial = model_.initialState();
    std::vector<model::Step> path;
    path.reserve(turns.size());
    const auto stateAfter = [&](std::size_t steps) -> const model::State& {
        return steps == 0 ? initial : path[steps - 1].next;
    };
    for (const Turn turn : turns) {
        path.push_back(model_.successors(stateAfter(path.size()), turn.thread).at(turn.choice));
    }
    const std::size_t taken = takeAll(path);
    const model::State& state = stateAfter(taken);
    if (taken < path.size()) {
        return {{taken, traceOf(model_, state, path[taken]), stateOf(model_, state)}};
    }
    if (model_.successors(state).empty()) {
        engine::finishPlainly(*this);
    }
    return std::nullopt;
}

void CheckedRun::showStatesTo(StateVisitor visit) {
    using model::detail::Codec;
    judge_.showStatesTo([visit = std::move(visit), codec = Codec(model_)](const auto& state) {
        Codec::Buffer buffer;
        visit(codec.pack(state, buffer));
    });
}

std::unique_ptr<CheckedRun> startRun(const Setup& setup, const model::Model& model) {
    if (setup.port != nullptr) {
        return setup.port->start(setup, model);
    }
    return std::make_unique<Run>(setup, model);
}

}  // namespace tpe::refinement
