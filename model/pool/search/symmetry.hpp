#pragma once

#include "model/pool/model.hpp"

namespace tpe::model::detail {

using SlotMap = Table<SmallIndex, maxSlots>;

// Replaces a state by one that no property and no action can tell from it. Two states that differ
// only in the numbering of workers, or of tasks that are alike, nearly always become the same one.
class Symmetry {
public:
    Symmetry(const Model& model, const std::vector<Property>& properties);

    // Returns the new number of each slot.
    SlotMap normalise(State& state) const;

private:
    std::uint64_t rankOf(const State& state, int slot) const;
    SlotMap sortWorkers(State& state) const;
    void renameTasks(State& state) const;

    const Model& model_;
    bool tasksAreAnonymous_;
    // Tasks are alike if they behave alike, make no calls, and no call removes them. Each has the
    // first of its kind.
    Table<SmallIndex, maxTasks> kind_;
};

}  // namespace tpe::model::detail
