#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace tpe::model {

enum class Property {
    // What the pool promises.
    workerCountMatches,
    runStateMonotone,
    terminalState,
    taskAtMostOnce,
    noLostTask,
    shutdownTerminates,
    coreAtMostMax,
    interruptsOnlyIdle,
    stopInterruptsAll,
    idleWorkersRetire,
    noDeadlock,
    closeReturns,
    closeLeavesNothing,
    // What people assume. These claims are checked only when asked for.
    startsInOrder,
    unboundedStaysAtCore,
    noWaitBelowCore,
    loweredMaxBinds,
    largestAtMostMax,
    terminatedQueueEmpty,
    surplusWorkerRetires,
    rejectsOnlyWhenSaturated,
};

std::vector<Property> defaultProperties();
std::vector<Property> claims();
std::vector<Property> allProperties();

// The name that users write: "NoLostTask".
std::string_view nameOf(Property property);

// One sentence on what the property says.
std::string_view statementOf(Property property);

// Letter case does not matter.
std::optional<Property> propertyNamed(std::string_view name);

}  // namespace tpe::model
