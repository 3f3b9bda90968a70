// The properties that are judged once no thread has anything left to do. A task that still runs
// then is one that blocks, which is not the fault of the pool.

#include <fmt/format.h>

#include "properties/pool/judge/monitor.hpp"

namespace tpe::judging {
namespace {

using model::CallKind;
using model::Property;

class RestJudge {
public:
    RestJudge(const History& history, const Rest& rest, std::vector<Finding>& findings)
        : history_(history), rest_(rest), gauges_(rest.gauges), findings_(findings) {}

    void judge() {
        const std::size_t earlier = findings_.size();
        judgeTasks();
        judgeCalls();
        judgeShutdown();
        const std::int64_t core = gauges_.corePoolSize.value_or(history_.sizes().leastCore);
        const std::int64_t max = gauges_.maximumPoolSize.value_or(history_.sizes().mostMax);
        if (core > max) {
            add(Property::coreAtMostMax, "The core size is {}, and the maximum {}.", core, max);
        }
        // The rest would only repeat those.
        if (rest_.isStill && findings_.size() == earlier) {
            if (gauges_.poolSize) {
                judgeSurplus(max);
                judgeCoreWorkers();
                judgeIdleAfterShutdown();
            }
            judgeGauges();
        }
    }

private:
    template <class... Values>
    void add(Check check, fmt::format_string<Values...> evidence, Values&&... values) {
        findings_.push_back({check, fmt::format(evidence, std::forward<Values>(values)...)});
    }

    template <class... Values>
    void add(Property property, fmt::format_string<Values...> evidence, Values&&... values) {
        add(checkOf(property), evidence, std::forward<Values>(values)...);
    }

    [[nodiscard]] bool isShutDown() const { return history_.shutdownBegan() != History::never; }
    [[nodiscard]] int running() const { return history_.counts().runningOnWorkers; }
    [[nodiscard]] std::int64_t poolSize() const { return gauges_.poolSize.value_or(0); }

    void judgeTasks() {
        const auto lost = std::ranges::find_if(history_.tasks(), &History::Task::isOwedAFate);
        if (lost != history_.tasks().end() && !history_.aTaskMayBlock()) {
            const auto index = static_cast<std::size_t>(lost - history_.tasks().begin());
            add(Property::noLostTask, "{} was submitted, and is neither run nor refused.",
                history_.scenario().tasks[index].name);
        }
    }

    void judgeCalls() {
        for (const History::Call& call : history_.calls()) {
            if (call.kind != CallKind::awaitTermination && mustReturn(history_, call)) {
                add(call.closes() ? Property::closeReturns : Property::noDeadlock,
                    "{} never returns.", toString(call, history_.scenario()));
            }
        }
        if (rest_.aThreadWaitsForALock) {
            add(Property::noDeadlock, "A thread waits for a lock that nobody will release.");
        }
    }

    void judgeShutdown() {
        if (running() > 0 && history_.firstEnd(CallKind::shutdownNow) != History::never) {
            add(Property::stopInterruptsAll, "A task still blocks, and shutdownNow has returned.");
        }
        if (!isShutDown() || history_.aTaskMayBlock()) {
            return;
        }
        const auto stillWaits = [](const History::Call& call) {
            return call.kind == CallKind::awaitTermination && call.ended == History::never;
        };
        if (gauges_.isTerminated == 0) {
            add(Property::shutdownTerminates, "isTerminated is false.");
        } else if (std::ranges::any_of(history_.calls(), stillWaits)) {
            add(Property::shutdownTerminates, "awaitTermination never returns.");
        } else if (history_.liveWorkers() > 0) {
            add(gauges_.isTerminated ? Property::terminalState : Property::shutdownTerminates,
                "A worker's thread never ends.");
        } else if (gauges_.isTerminated && rest_.reportsHook && history_.counts().hookRuns == 0) {
            add(Property::terminalState, "isTerminated is true, and terminated() has not run.");
        }
    }

    void judgeSurplus(std::int64_t max) {
        const History::Sizes& sizes = history_.sizes();
        if (poolSize() > sizes.mostMax) {
            add(Property::workerCountMatches, "The pool has {} workers, and max is {}.", poolSize(),
                sizes.mostMax);
        }
        const bool coreTimesOut =
            gauges_.allowsCoreThreadTimeOut.value_or(
                history_.scenario().pool.allowCoreThreadTimeOut &&
                history_.firstBegin(CallKind::allowCoreThreadTimeOut) == History::never) != 0;
        const std::int64_t floor = coreTimesOut ? 0 : gauges_.corePoolSize.value_or(sizes.mostCore);
        const std::int64_t most =
            history_.scenario().timeouts || gauges_.hasNoKeepAlive ? floor : max;
        if (running() == 0 && history_.tasksOwedAFate() == 0 && poolSize() > most) {
            add(Property::idleWorkersRetire, "The idle pool keeps {} workers, where {} may stay.",
                poolSize(), most);
        }
    }

    // Where the count can fall to zero, Java may start a worker twice over.
    [[nodiscard]] bool hasNoCauseToGrow() const {
        return history_.scenario().pool.queue == model::QueueKind::unbounded &&
               history_.sizes().leastCore > 0 && history_.counts().thrownOnWorkers == 0 &&
               !history_.wasResized() && !rest_.growsBeforeItQueues;
    }

    void judgeCoreWorkers() {
        const History::Sizes& sizes = history_.sizes();
        if (isShutDown() || sizes.coreMayTimeOut || sizes.isHuge() ||
            history_.counts().threadFailures > 0) {
            return;
        }
        const std::int64_t core = std::min(sizes.leastCore, sizes.leastMax);
        const std::int64_t largest =
            gauges_.largestPoolSize.value_or(history_.counts().mostRunningOnWorkers);
        if (poolSize() < std::min(core, largest)) {
            add(keepsCoreSize, "The pool has shrunk to {} workers, and core is {}.", poolSize(),
                core);
        } else if (history_.tasksOwedAFate() > 0 && running() > 0 && running() < core) {
            add(keepsCoreSize, "A task waits while {} workers are busy, and core is {}.", running(),
                core);
        } else if (poolSize() > sizes.mostCore && hasNoCauseToGrow()) {
            add(keepsCoreSize, "The pool has {} workers, core is {}, and the queue is unbounded.",
                poolSize(), sizes.mostCore);
        }
    }

    // A worker that has seen a queued task may go on waiting until the last task ends, in Java too.
    void judgeIdleAfterShutdown() {
        const auto mayHaveBeenQueued = [this](const History::Task& task) {
            return task.submitted < history_.shutdownEnded() &&
                   task.settled > history_.shutdownBegan();
        };
        if (history_.shutdownEnded() != History::never && poolSize() > running() &&
            std::ranges::none_of(history_.tasks(), mayHaveBeenQueued)) {
            add(shutdownEndsIdleWorkers, "The pool has {} workers, and {} of them run a task.",
                poolSize(), running());
        }
    }

    void expect(const char* name, std::optional<std::int64_t> gauge, std::int64_t least,
                std::int64_t most) {
        if (gauge && (*gauge < least || *gauge > most)) {
            add(gaugesAgree, "{} is {}, and should be at {} {}.", name, *gauge,
                *gauge < least ? "least" : "most", *gauge < least ? least : most);
        }
    }

    // A port may count tasks that threw or ran on their caller either way.
    void judgeGauges() {
        const History::Counts& counts = history_.counts();
        const int owed = history_.tasksOwedAFate();
        expect("poolSize", gauges_.poolSize, history_.liveWorkers(), history_.liveThreads());
        expect("activeCount", gauges_.activeCount, running(), running());
        expect("largestPoolSize", gauges_.largestPoolSize,
               std::max<std::int64_t>(counts.mostRunningOnWorkers, poolSize()), counts.threadsMade);
        expect("completedTaskCount", gauges_.completedTaskCount,
               counts.endedOnWorkers - counts.thrownOnWorkers,
               counts.endedOnWorkers + counts.endedOnCallers);
        expect("queueSize", gauges_.queueSize, owed - history_.callsUnderWay(),
               owed + counts.threadFailures);
        expect("isShutdown", gauges_.isShutdown, history_.shutdownEnded() != History::never ? 1 : 0,
               isShutDown() ? 1 : 0);
        expect("isTerminated", gauges_.isTerminated, 0, isShutDown() && running() == 0 ? 1 : 0);
    }

    const History& history_;
    const Rest& rest_;
    const Gauges& gauges_;
    std::vector<Finding>& findings_;
};

}  // namespace

void judgeRest(const History& history, const Rest& rest, std::vector<Finding>& findings) {
    RestJudge(history, rest, findings).judge();
}

}  // namespace tpe::judging
