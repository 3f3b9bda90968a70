#pragma once

#include <optional>
#include <string>
#include <vector>

#include "properties/pool/judge/history.hpp"

namespace tpe::judging {

// Runs the model in lock step with a pool. Each event on an object of Java's must be an action that
// the model allows that thread, with the same outcome and value, or else a read that changes
// nothing. Only those events change the objects, so the pool's shared state is the model's.
class RefinementMapping {
public:
    explicit RefinementMapping(const model::Model& model)
        : model_(model), state_(model.initialState()) {
        threadInSlot_.values.fill(none);
    }

    // Each returns the deviation, if there is one; the object is of no use after that.
    std::optional<std::string> follow(const Event& event);
    [[nodiscard]] std::optional<std::string> compareAtRest(const History& history) const;

    [[nodiscard]] const model::State& state() const { return state_; }
    // The action that the last event was, or null if it was none.
    [[nodiscard]] const model::Step* lastStep() const { return lastStep_; }
    // Of the last event that was an action.
    [[nodiscard]] const model::Access& lastAccess() const { return lastAccess_; }

    [[nodiscard]] model::Action nextActionOf(int thread) const;

    // The pool's number for a thread or a slot of the model, or `none`.
    [[nodiscard]] int threadOf(int modelThread) const;
    [[nodiscard]] int threadInSlot(int slot) const {
        return slot == none ? none : threadInSlot_[slot];
    }

private:
    [[nodiscard]] int slotOf(int thread) const;
    [[nodiscard]] int modelThreadOf(int thread) const;
    [[nodiscard]] bool isStep(const Event& event, model::AccessKind kind,
                              const model::Step& step) const;
    std::optional<std::string> followSet(const Event& event);
    std::optional<std::string> take(const model::Step& step, const Event& event);
    [[nodiscard]] std::string nameOfThread(int thread) const;
    [[nodiscard]] std::string describe(const Event& event) const;
    [[nodiscard]] std::string deviation(const std::string& what, const std::string& portsStep,
                                        const std::vector<model::Step>& allowed) const;

    const model::Model& model_;
    model::State state_;
    model::Table<int, model::maxSlots> threadInSlot_;
    // The pool's set, by thread.
    std::vector<int> workers_;
    std::vector<model::Step> candidates_;
    const model::Step* lastStep_ = nullptr;
    model::Access lastAccess_;
};

// Nothing for an event that the model has no word for.
std::optional<model::AccessKind> kindOf(const Event& event);
// Whether an event of that kind is what the step does, to whichever worker.
bool isAccessOf(const Event& event, model::AccessKind kind, const model::State& from,
                const model::Step& step);

// "(RUNNING, 1)"
std::string textOfCtl(std::int64_t ctl);

}  // namespace tpe::judging
