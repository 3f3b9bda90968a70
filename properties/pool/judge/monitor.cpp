// The properties that an event can break.

#include "properties/pool/judge/monitor.hpp"

#include <fmt/format.h>

namespace tpe::judging {
namespace {

using model::CallKind;
using model::Property;

const std::string& nameOfTask(const History& history, int task) {
    return history.scenario().tasks[static_cast<std::size_t>(task)].name;
}

// Generous, since a thread counts from its reservation and an idle one may not be waiting yet.
bool mayBeSaturated(const History& history) {
    const model::PoolSettings& pool = history.scenario().pool;
    const auto isSubmitted = [](const History::Task& task) {
        return task.submitted != History::never;
    };
    const auto otherTasks = std::ranges::count_if(history.tasks(), isSubmitted) - 1;
    const int threads = history.counts().threadsMade + history.callsUnderWay() - 1;
    return pool.queue != model::QueueKind::unbounded && otherTasks >= pool.capacity &&
           (threads >= history.sizes().leastMax || history.sizes().isHuge());
}

void judgeRefusal(const History& history, int task, std::vector<Finding>& findings) {
    if (history.shutdownBegan() == History::never && history.counts().threadFailures == 0 &&
        !mayBeSaturated(history)) {
        findings.push_back(
            {rejectsForCause, fmt::format("The policy got {} while the pool ran and had room.",
                                          nameOfTask(history, task))});
    }
}

void judgeBegin(const History& history, const Event& event, std::vector<Finding>& findings) {
    const std::string& name = nameOfTask(history, event.task);
    if (history.task(event.task).submitted > history.shutdownEnded()) {
        findings.push_back(
            {rejectsForCause, name + " runs, though its execute began after a shutdown returned."});
    }
    if (history.task(event.task).isRunByItsCaller) {
        return judgeRefusal(history, event.task, findings);
    }
    if (history.hasTerminated()) {
        findings.push_back(
            {checkOf(Property::terminalState), name + " begins after the pool has terminated."});
    }
    if (const int running = history.counts().runningOnWorkers; running > history.sizes().mostMax) {
        findings.push_back({checkOf(Property::workerCountMatches),
                            fmt::format("{} workers run tasks at once, and max is {}.", running,
                                        history.sizes().mostMax)});
    }
}

void judgeTermination(const History& history, std::vector<Finding>& findings) {
    const auto add = [&](const char* evidence) {
        findings.push_back({checkOf(Property::terminalState), evidence});
    };
    if (history.counts().hookRuns > 1) {
        add("terminated() runs for the second time.");
    } else if (history.counts().runningOnWorkers > 0) {
        add("The pool has terminated while a worker runs a task.");
    } else if (history.shutdownBegan() == History::never) {
        add("The pool has terminated with no shutdown.");
    }
}

// What has left the queue by another call, or by a stop, may get its fate later.
bool leavesATask(const History& history) {
    return history.callsUnderWay() == 1 && !history.mayBeStopping() && history.tasksOwedAFate() > 0;
}

void judgeEndOfClose(const History& history, const Event& event, std::vector<Finding>& findings) {
    const History::Call& call = *history.callOf(event.thread);
    const auto add = [&](Property property, const char* evidence) {
        findings.push_back(
            {checkOf(property), fmt::format("{} ends {}.", nameOf(call.kind), evidence)});
    };
    if (call.wasInterrupted != (event.value != 0)) {
        add(Property::closeReturns, call.wasInterrupted ? "without the interrupt that it got"
                                                        : "with an interrupt that nobody sent");
    }
    const bool mayBeCutShort = call.wasInterrupted && history.counts().thrownByTerminated > 0;
    if (history.runsATaskAsWorker(event.thread) || mayBeCutShort) {
        return;
    }
    if (!history.hasTerminated() || history.counts().runningOnWorkers > 0) {
        add(Property::closeLeavesNothing, "before the pool has terminated");
    } else if (leavesATask(history)) {
        add(Property::closeLeavesNothing, "while an accepted task has not run");
    }
    for (int thread = 0; thread < std::ssize(history.threads()); ++thread) {
        if (history.thread(thread).isLive && thread >= std::ssize(history.scenario().threads)) {
            add(Property::closeLeavesNothing, "before a thread of the pool has ended");
        }
    }
}

// Nothing has come for the pool to do, so the new thread can only make up for one too many gone.
bool replacesACoreWorker(const History& history, int thread) {
    return history.thread(thread).timedOutInIdlePool && history.thread(thread).isWorker &&
           history.shutdownBegan() == History::never && !history.wasResized() &&
           !history.sizes().coreMayTimeOut && history.sizes().leastCore > 0 &&
           history.counts().thrownOnWorkers == 0 && history.counts().threadFailures == 0 &&
           !history.aTaskRuns();
}

}  // namespace

Check checkOf(Property property) {
    return {nameOf(property), statementOf(property)};
}

void judgeEvent(const History& history, const Event& event, std::vector<Finding>& findings) {
    if (event.task != none && history.task(event.task).fate == model::Fate::twice) {
        findings.push_back({checkOf(Property::taskAtMostOnce),
                            nameOfTask(history, event.task) + " gets a second fate."});
    }
    if (event.op == Op::begin) {
        judgeBegin(history, event, findings);
    } else if (event.op == Op::endClose) {
        judgeEndOfClose(history, event, findings);
    } else if (event.op == Op::refuse) {
        judgeRefusal(history, event.task, findings);
    } else if (history.hasTerminated() &&
               (event.op == Op::terminated || event.op == Op::returned)) {
        judgeTermination(history, findings);
    } else if (event.op == Op::start && replacesACoreWorker(history, event.thread)) {
        findings.push_back({keepsCoreSize,
                            "A worker that timed out has left the pool below core size, and has "
                            "to start a thread in its own place."});
    }
}

void judgeInterrupts(const History& history, std::vector<Finding>& findings) {
    for (int task = 0; history.counts().runningOnWorkers > 0 && task < std::ssize(history.tasks());
         ++task) {
        const int runner = history.task(task).runner;
        if (runner != none && !history.task(task).isRunByItsCaller) {
            judgeInterrupt(history, task, history.thread(runner).isInterrupted, findings);
        }
    }
}

void judgeInterrupt(const History& history, int task, bool isInterrupted,
                    std::vector<Finding>& findings) {
    if (isInterrupted && !history.mayBeStopping()) {
        findings.push_back({checkOf(Property::interruptsOnlyIdle),
                            nameOfTask(history, task) + " runs interrupted, with no shutdownNow."});
    } else if (!isInterrupted && history.firstEnd(CallKind::shutdownNow) != History::never) {
        findings.push_back(
            {checkOf(Property::stopInterruptsAll),
             nameOfTask(history, task) + " runs uninterrupted, and shutdownNow has returned."});
    }
}

// A port's shutdown may wait for its tasks, and a task may block its caller.
bool mustReturn(const History& history, const History::Call& call) {
    if (history.callOf(call.thread) != &call) {
        return false;
    }
    if (call.closes()) {
        return history.counts().runningOnWorkers == 0 || !history.aTaskMayBlock() ||
               (call.kind == CallKind::close && call.wasInterrupted);
    }
    if (call.kind == CallKind::awaitTermination) {
        return history.shutdownBegan() != History::never && !history.aTaskMayBlock();
    }
    return call.kind == CallKind::shutdownNow || !history.aTaskMayBlock();
}

bool isAnythingOwed(const History& history) {
    const auto isOwed = [&](const History::Call& call) { return mustReturn(history, call); };
    if (std::ranges::any_of(history.calls(), isOwed)) {
        return true;
    }
    if (history.aTaskMayBlock()) {
        return history.firstBegin(CallKind::shutdownNow) != History::never;
    }
    return history.tasksOwedAFate() > 0 ||
           (history.shutdownBegan() != History::never && history.liveThreads() > 0);
}

}  // namespace tpe::judging
