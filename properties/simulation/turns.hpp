#pragma once

#include <string_view>
#include <vector>

#include "model/pool/model.hpp"
#include "properties/simulation/result.hpp"
#include "properties/simulation/setup.hpp"

namespace tpe::simulation {

// A loose schedule, which fits any program and so survives shrinking. A turn lets a thread make up
// to `moves` moves, by `option` where it has the choice, and ends early if the thread blocks. After
// the last turn, each thread in turn runs until it blocks.
struct Turn {
    int thread = 0;
    int moves = 1;
    int option = 0;
};

Result play(const Setup& setup, const model::Model& model, const std::vector<Turn>& turns);

// A run with the same violation and as few changes of thread as a greedy search finds.
Result shrinkSchedule(const Setup& setup, const model::Model& model, const Result& failing,
                      std::string_view violation);

// Follows the schedule exactly, and tells the story. `limitReached` says so if the program does not
// follow it.
Result replay(const Setup& setup, const Schedule& schedule);

}  // namespace tpe::simulation
