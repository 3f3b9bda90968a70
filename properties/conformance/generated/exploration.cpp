#include "properties/conformance/generated/exploration.hpp"

#include <unordered_set>

namespace tpe::conformance {
namespace {

using model::AccessKind;

struct MomentHash {
    [[gnu::flatten]] std::size_t operator()(const Moment& moment) const {
        const model::State& state = moment.state;
        std::size_t hash = std::size_t{state.interrupted.bits} << 8 | state.ctl.workerCount;
        for (const model::Thread& thread : state.threads.values) {
            const std::size_t locals = thread.seen.workerCount + 16U * thread.unvisited.bits;
            hash = hash * 1'000'003 + (locals << 8) + static_cast<std::size_t>(thread.pc);
        }
        return hash;
    }
};

struct MomentEqual {
    // Inlined, or the linker may pick the unoptimised copies of what it calls.
    [[gnu::flatten]] bool operator()(const Moment& left, const Moment& right) const {
        return left == right;
    }
};

Moment after(const Moment& before, const model::Step& step, const model::Model& model) {
    Moment next{step.next, std::max(before.largestPoolSize, step.next.workers.size()),
                before.completedTasks, before.effects};
    const bool byCaller = step.thread < model.clientCount();
    const auto task = static_cast<std::size_t>(step.access.task);
    if (step.access.kind == AccessKind::beginTask) {
        next.effects.started[task] = true;
        next.effects.ranOnCaller[task] = byCaller;
    } else if (step.access.kind == AccessKind::endTask) {
        next.effects.ended[task] = true;
        next.effects.interrupted[task] =
            model.task(step.access.task).behaviour == model::TaskBehaviour::blocks;
        next.completedTasks += byCaller ? 0 : 1;
    } else if (step.access.kind == AccessKind::startThread && byCaller) {
        next.effects.callerStartedAThread = true;
    }
    return next;
}

}  // namespace

std::optional<std::vector<Moment>> momentsAtRest(const model::Model& model, const Moment& start,
                                                 int& budget) {
    std::unordered_set<Moment, MomentHash, MomentEqual> seen{start};
    std::vector<const Moment*> unexplored{&*seen.begin()};
    std::vector<Moment> atRest;
    while (!unexplored.empty()) {
        if (--budget < 0) {
            return std::nullopt;
        }
        const Moment& moment = *unexplored.back();
        unexplored.pop_back();
        const std::vector<model::Step> steps = model.successors(moment.state);
        if (steps.empty()) {
            atRest.push_back(moment);
        }
        for (const model::Step& step : steps) {
            if (const auto [next, isNew] = seen.insert(after(moment, step, model)); isNew) {
                unexplored.push_back(&*next);
            }
        }
    }
    return atRest;
}

}  // namespace tpe::conformance
