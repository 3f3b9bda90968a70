#pragma once

#include <vector>

#include "stress/bench/contender.hpp"

namespace tpe::bench {

struct Effort {
    int rounds = 7;
    int warmUps = 3;
    // Multiplies the number of tasks.
    double scale = 1;
};

// One workload's samples: for each contender, one a round, or none. The first contender is tpe.
struct Row {
    const Workload* workload;
    std::vector<std::vector<Sample>> samples;
};

// Lets the contenders take turns. Takes the samples of an earlier row that did the same work.
Row measureRow(const Workload& workload, const std::vector<Contender>& contenders,
               const Effort& effort, const std::vector<Row>& earlier);

}  // namespace tpe::bench
