#include "model/scenario/property.hpp"

#include <array>

#include "model/scenario/spelling.hpp"

namespace tpe::model {
namespace {

struct Description {
    std::string_view name;
    std::string_view statement;
};

constexpr auto descriptions = std::to_array<Description>({
    {"WorkerCountMatches",
     "workerCount = workers + reserved - leaving, and it never exceeds the largest max ever set"},
    {"RunStateMonotone", "the run state never goes back"},
    {"TerminalState",
     "from TIDYING on no worker is counted or runs a task, and terminated() runs exactly once"},
    {"TaskAtMostOnce", "a task has at most one fate"},
    {"NoLostTask", "every submitted task eventually has a fate"},
    {"ShutdownTerminates", "shutdown eventually leads to TERMINATED"},
    {"CoreAtMostMax", "core is at most max"},
    {"InterruptsOnlyIdle", "before STOP the pool interrupts no running task"},
    {"StopInterruptsAll", "after shutdownNow, every running or starting task is interrupted"},
    {"IdleWorkersRetire", "a wholly idle pool shrinks to core, or to 0 with core time-out"},
    {"NoDeadlock", "no thread waits for ever for a lock"},
    {"CloseReturns",
     "close and the destructor return, and an interrupted close does not wait for a blocked task"},
    {"CloseLeavesNothing",
     "when close or the destructor returns outside the pool, every accepted task is done, and the "
     "pool and its threads have ended"},
    {"StartsInOrder", "a pool of one thread starts one submitter's tasks in their order"},
    {"UnboundedStaysAtCore", "with an unbounded queue the pool never exceeds its core size"},
    {"NoWaitBelowCore",
     "no task stays queued while every worker is busy and the pool is below core size"},
    {"LoweredMaxBinds", "after setMaximumPoolSize(n) returns, getPoolSize never rises above n"},
    {"LargestAtMostMax", "getLargestPoolSize never exceeds max"},
    {"TerminatedQueueEmpty", "a terminated pool's queue is empty"},
    {"SurplusWorkerRetires", "while the pool is above core size, a worker that stays idle retires"},
    {"RejectsOnlyWhenSaturated",
     "a task is rejected only after shutdown, or with a full queue and max workers running tasks"},
});

constexpr auto firstClaim = static_cast<std::size_t>(Property::startsInOrder);

std::vector<Property> propertiesBetween(std::size_t first, std::size_t end) {
    std::vector<Property> properties;
    for (std::size_t index = first; index < end; ++index) {
        properties.push_back(static_cast<Property>(index));
    }
    return properties;
}

}  // namespace

std::vector<Property> defaultProperties() {
    return propertiesBetween(0, firstClaim);
}

std::vector<Property> claims() {
    return propertiesBetween(firstClaim, descriptions.size());
}

std::vector<Property> allProperties() {
    return propertiesBetween(0, descriptions.size());
}

std::string_view nameOf(Property property) {
    return descriptions.at(static_cast<std::size_t>(property)).name;
}

std::string_view statementOf(Property property) {
    return descriptions.at(static_cast<std::size_t>(property)).statement;
}

std::optional<Property> propertyNamed(std::string_view name) {
    for (Property property : allProperties()) {
        if (isSpelled(name, nameOf(property))) {
            return property;
        }
    }
    return std::nullopt;
}

}  // namespace tpe::model
