#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "model/pool/model.hpp"

namespace tpe::conformance {

using TaskSet = std::bitset<model::maxTasks>;

// What the steps since the last call showed, which the model's state does not keep.
struct Effects {
    TaskSet started;
    TaskSet ranOnCaller;
    TaskSet interrupted;
    TaskSet ended;
    bool callerStartedAThread = false;

    bool operator==(const Effects&) const = default;
};

// A state of the model, with the counters that the model leaves out.
struct Moment {
    model::State state;
    int largestPoolSize = 0;
    int completedTasks = 0;
    Effects effects = {};

    bool operator==(const Moment&) const = default;
};

// Every moment that `start` can reach at which no thread can take a step. Each moment on the way
// costs one of `budget`; there is no answer if that runs out.
std::optional<std::vector<Moment>> momentsAtRest(const model::Model& model, const Moment& start,
                                                 int& budget);

}  // namespace tpe::conformance
