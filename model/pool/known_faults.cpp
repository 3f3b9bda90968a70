// A fault is recognised by the step at which Java goes wrong, and by the state that it leaves.

#include "model/pool/known_faults.hpp"

#include "model/pool/properties.hpp"

namespace tpe::model {
namespace {

constexpr KnownFault strandedTask{
    "R1", "stranded task",
    "A submitter backs out of the worker that it had reserved, because of a shutdown, and leaves "
    "a queued task with no worker.",
    "Semantics::repaired starts the reserved worker. In Java, let every execute return before "
    "you call shutdown, or follow a timed awaitTermination with shutdownNow."};

constexpr KnownFault discardOldestHang{
    "R2", "discard-oldest hang",
    "The policy empties the queue after a shutdown, and nobody tries to terminate the pool again.",
    "Semantics::repaired tries after the policy's poll. In Java, use a handler that takes tasks "
    "out with the pool's own remove."};

constexpr KnownFault racingSetters{
    "R3", "racing setters",
    "setCorePoolSize and setMaximumPoolSize both pass their checks before either stores.",
    "Semantics::repaired checks and stores under the pool's lock. In Java, resize under a lock "
    "of your own."};

constexpr KnownFault noThreadStarts{
    "R5", "no thread starts", "A thread cannot be made, and a queued task is left with no worker.",
    "No semantics prevents that. A later submission starts a worker, and shutdownNow returns the "
    "task. Under Semantics::repaired, close and the destructor run it."};

constexpr KnownFault hugeSizes{
    "R6", "huge sizes", "addWorker keeps 29 bits of a size, so that 536870912 acts as 0.",
    "Semantics::repaired uses the whole size. In Java, use a size below 536870912, or "
    "Integer.MAX_VALUE."};

constexpr KnownFault interruptedDestructor{
    "R11", "stray interrupt",
    "An interrupt turns the destructor's close into a shutdownNow, whose tasks reach nobody.",
    "Under Semantics::repaired the destructor goes on waiting. In Java, call shutdown and "
    "awaitTermination in place of close."};

constexpr KnownFault lostDrain{
    "R12", "lost drain",
    "terminated() throws inside shutdownNow, which so returns none of the tasks that it drained.",
    "Semantics::repaired returns them, and gives the exception to the uncaught handler. In Java, "
    "catch inside terminated()."};

// A step, with the state that it leaves.
struct RunEdge {
    const State& from;
    const Step& step;

    const Thread& before() const { return from.threads[step.thread]; }
    const Thread& after() const { return step.next.threads[step.thread]; }
};

std::vector<RunEdge> edgesOfRun(const State& initial, std::span<const Step> run) {
    std::vector<RunEdge> edges;
    const State* from = &initial;
    for (const Step& step : run) {
        edges.push_back({*from, step});
        from = &step.next;
    }
    return edges;
}

// The other size must have been stored between this setter's check and its own store.
bool showsRacingSetters(const std::vector<RunEdge>& edges) {
    Table<bool, maxThreads> checkIsStale;
    for (const RunEdge& edge : edges) {
        const Action action = edge.step.action;
        if (action == Action::SetCoreLoadMax || action == Action::SetMaxLoadCore) {
            checkIsStale[edge.step.thread] = false;
        } else if (action == Action::SetCoreStore || action == Action::SetMaxStore) {
            if (edge.step.next.core > edge.step.next.max) {
                return checkIsStale[edge.step.thread];
            }
            checkIsStale.values.fill(true);
        }
    }
    return false;
}

bool showsDiscardOldestHang(const std::vector<RunEdge>& edges) {
    bool emptiedByPolicy = false;
    for (const RunEdge& edge : edges) {
        if (!edge.from.queue.empty() && edge.step.next.queue.empty()) {
            emptiedByPolicy = edge.step.action == Action::DiscardOldestPoll &&
                              edge.from.ctl.runState == RunState::shutdown;
        }
    }
    return emptiedByPolicy;
}

bool refusesAReservedWorker(const RunEdge& edge) {
    return edge.step.action == Action::AddWorkerRecheck &&
           edge.from.ctl.runState == RunState::shutdown &&
           !edge.step.next.workers.contains(edge.before().worker);
}

bool misreadsABound(const RunEdge& edge) {
    const Action action = edge.step.action;
    if (action != Action::AddWorkerLoadCore && action != Action::AddWorkerLoadMax) {
        return false;
    }
    const int bound = action == Action::AddWorkerLoadCore ? edge.from.core : edge.from.max;
    return edge.before().seen.workerCount < bound &&
           edge.after().pc != Action::AddWorkerReserveSlot;
}

bool failsToMakeAThread(const RunEdge& edge) {
    const Access& access = edge.step.access;
    return (access.kind == AccessKind::newThread || access.kind == AccessKind::startThread) &&
           access.outcome == Outcome::failed;
}

// The cause is the last worker that Java refused while the task was queued. Beside a thread that
// could not be made, that is in doubt: the repair might not have saved the task.
std::optional<KnownFault> causeOfStranding(const std::vector<RunEdge>& edges, int task,
                                           Semantics semantics) {
    std::optional<KnownFault> lastRefusal;
    for (const RunEdge& edge : edges) {
        if (semantics == Semantics::repaired ||
            std::count(edge.from.queue.begin(), edge.from.queue.end(), task) == 0) {
            continue;
        }
        if (refusesAReservedWorker(edge)) {
            lastRefusal = strandedTask;
        } else if (misreadsABound(edge)) {
            lastRefusal = hugeSizes;
        }
    }
    if (std::ranges::any_of(edges, failsToMakeAThread)) {
        return lastRefusal ? std::nullopt : std::optional(noThreadStarts);
    }
    return lastRefusal;
}

}  // namespace

KnownFault knownFault(std::string_view id) {
    constexpr std::array faults{strandedTask, discardOldestHang,     racingSetters, noThreadStarts,
                                hugeSizes,    interruptedDestructor, lostDrain};
    return *std::ranges::find(faults, id, &KnownFault::id);
}

std::optional<KnownFault> knownFaultOf(const Model& model, Property property,
                                       std::span<const Step> run) {
    if (run.empty()) {
        return std::nullopt;
    }
    const State initial = model.initialState();
    const std::vector<RunEdge> edges = edgesOfRun(initial, run);
    if (property == Property::coreAtMostMax) {
        return showsRacingSetters(edges) ? std::optional(racingSetters) : std::nullopt;
    }

    const State& last = run.back().next;
    if (property == Property::noLostTask && last.hasLostDrained) {
        const auto loses = [](const Step& step) { return step.next.hasLostDrained; };
        const bool byHook = std::ranges::find_if(run, loses)->action == Action::TryTerminateRunHook;
        return byHook ? lostDrain : interruptedDestructor;
    }
    const bool waitsForTermination =
        property == Property::shutdownTerminates || property == Property::closeReturns;
    const bool hangs = (property == Property::noLostTask || waitsForTermination) &&
                       isOwedIn(property, model, last) && last.ctl.runState < RunState::stop &&
                       model.successors(last).empty();
    if (hangs && !last.queue.empty() && last.ctl.workerCount == 0) {
        return causeOfStranding(edges, *last.queue.begin(), model.semantics());
    }
    if (hangs && last.queue.empty() && waitsForTermination && showsDiscardOldestHang(edges)) {
        return discardOldestHang;
    }
    return std::nullopt;
}

std::optional<std::string_view> remedyForClaim(Property property) {
    switch (property) {
        case Property::startsInOrder:
            return "Use submit, or catch inside the task. Keep core at 1, with no time-out, and "
                   "the queue unbounded.";
        case Property::unboundedStaysAtCore:
            return "If core is meant as a bound, set max to it.";
        case Property::noWaitBelowCore:
            return "Call prestartAllCoreThreads after raising the core size.";
        case Property::loweredMaxBinds:
            return "Where a limit must hold at once, use a semaphore.";
        case Property::largestAtMostMax:
            return "Do not alert on it. The workers that can run tasks stay within max.";
        case Property::terminatedQueueEmpty:
            return "Wait for the submitters too before you inspect or reuse the queue.";
        case Property::surplusWorkerRetires:
            return "allowCoreThreadTimeOut(true) makes every wait timed.";
        case Property::rejectsOnlyWhenSaturated:
            return "Give the queue room for all outstanding tasks, or use caller-runs.";
        default:
            return std::nullopt;
    }
}

}  // namespace tpe::model
