#include "properties/conformance/stepping/forecast.hpp"

#include <algorithm>
#include <utility>

#include "model/pool/observations.hpp"

namespace tpe::stepping {
namespace {

using model::AccessKind;
using model::Action;
using model::none;

// Follows what the lines depend on and the model's state does not hold.
class PathReader {
public:
    explicit PathReader(const model::Model& model)
        : model_(model), next_(static_cast<int>(model.scenario().threads.size()) + 1) {
        for (int client = 0; client + 1 < next_; ++client) {
            numbers_[client] = client;
        }
    }

    Stretch read(const model::State& from, const model::Step& step) {
        const model::Access& access = step.access;
        if (access.kind == AccessKind::newThread && access.slot != none) {
            numbers_[model_.threadOfSlot(access.slot)] = next_++;
            lastActions_[model_.threadOfSlot(access.slot)] = Action::None;
        }
        if (access.kind == AccessKind::beginTask && model_.clientOfTask(access.task) != none) {
            numbers_[model_.clientOfTask(access.task)] = numbers_[step.thread];
        }
        const bool hasTerminated = from.ctl.runState == model::RunState::terminated;
        const bool timesOut = access.outcome == model::Outcome::timedOut ||
                              (step.action == Action::AwaitWake && !hasTerminated);
        timeOuts_ += timesOut ? 1 : 0;
        const model::Thread& self = from.threads[step.thread];
        Stretch stretch =
            stretchOf(0, {numbers_[step.thread], std::min(step.thread, model_.clientCount()),
                          self.call, static_cast<int>(step.action),
                          static_cast<int>(std::exchange(lastActions_[step.thread], step.action)),
                          static_cast<int>(access.outcome), access.task, timesOut ? timeOuts_ : 0,
                          access.slot == none ? none : numbers_[model_.threadOfSlot(access.slot)],
                          access.slot != none && from.interrupted.contains(access.slot) ? 1 : 0,
                          self.unvisited.size(), waitersIn(from)});
        for (const int task : from.queue) {
            stretch = stretchOf(stretch, {task});
        }
        // A getter walks the set under the lock.
        for (const int slot : from.mainLock == step.thread ? from.workers : model::SlotSet{}) {
            stretch = stretchOf(stretch, {numbers_[model_.threadOfSlot(slot)]});
        }
        return stretch;
    }

private:
    [[nodiscard]] int waitersIn(const model::State& state) const {
        return model::detail::countThreads(model_, state, [](const model::Thread& thread) {
            return thread.pc == Action::AwaitWake;
        });
    }

    const model::Model& model_;
    int next_;
    int timeOuts_ = 0;
    model::Table<int, model::maxThreads> numbers_;
    model::Table<Action, model::maxThreads> lastActions_;
};

}  // namespace

Stretch stretchOf(Stretch seed, std::initializer_list<std::int64_t> facts) {
    for (const std::int64_t fact : facts) {
        seed = (seed + static_cast<Stretch>(fact) + 2) * 0x9e3779b97f4a7c15;
        seed ^= seed >> 29;
    }
    return seed;
}

std::vector<Stretch> stretchesOf(const model::Model& model, std::span<const model::Step> path) {
    PathReader reader(model);
    const model::State initial = model.initialState();
    std::vector<Stretch> stretches;
    for (const model::State* from = &initial; const model::Step& step : path) {
        stretches.push_back(reader.read(*from, step));
        from = &step.next;
    }
    return stretches;
}

}  // namespace tpe::stepping
