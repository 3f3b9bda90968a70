#pragma once

#include <vector>

#include "model/scenario/scenario.hpp"

namespace tpe::refinement {

enum class Queues {
    // One step per queue operation, as in the model. Every step is checked against the model.
    atomic,
    // The library's own queues, with every operation of the seam a step. The model cannot follow
    // that grain, so only the properties are checked.
    library,
};

enum class Stepping {
    // It is our own pool.
    none,
    // A port, judged on what its users would see.
    properties,
    // A port whose every step is also checked against the model.
    literal,
};

class Port;

// All that determines a run, but for its schedule.
struct Setup {
    model::Scenario scenario;
    model::Semantics semantics = model::Semantics::repaired;
    Queues queues = Queues::atomic;
    // Once the scenario has come to rest, one more thread calls close(), or a port's shutdown.
    // Tasks that a failing thread factory has stranded are then owed their fate only after that.
    bool closeAtRest = false;
    // Judged besides the default properties, on the state that the code and the model share.
    std::vector<model::Property> claims{};
    Stepping stepping = Stepping::none;
    // Set it before a run, if there is stepping.
    Port* port = nullptr;
    // Only of a port: one more thread calls the getters while the clients are at work.
    bool readsGaugesMeanwhile = false;

    [[nodiscard]] bool followsModel() const {
        return queues == Queues::atomic && stepping != Stepping::properties;
    }
};

}  // namespace tpe::refinement
