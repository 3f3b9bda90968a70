#include "model/pool/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/pool/callers.hpp"

namespace tpe::model {
namespace {

using Phrases = std::vector<std::string>;

template <typename Enum>
std::string_view pick(Enum value, std::initializer_list<std::string_view> names) {
    return names.begin()[static_cast<int>(value)];
}

std::string workerName(int slot) {
    return fmt::format("worker{}", slot);
}

std::string text(Ctl ctl) {
    return fmt::format("({}, {})", nameOf(ctl.runState), ctl.workerCount);
}

std::string text(SlotSet set) {
    Phrases names;
    for (int slot : set) {
        names.push_back(workerName(slot));
    }
    return fmt::format("{{{}}}", fmt::join(names, ", "));
}

std::string queueText(const Model& model, const State& state) {
    Phrases names;
    for (int task : state.queue) {
        names.push_back(model.task(task).name);
    }
    return fmt::format("[{}]", fmt::join(names, ", "));
}

std::string waitText(const Model& model, const Access& access) {
    if (access.outcome == Outcome::ok) {
        return "takes " + model.task(access.task).name;
    }
    return access.outcome == Outcome::timedOut ? "times out" : "wakes on its interrupt";
}

std::string offerText(const Model& model, const Access& access) {
    const std::string& task = model.task(access.task).name;
    if (access.outcome != Outcome::ok) {
        return "the queue refuses " + task;
    }
    return access.slot == none ? "queues " + task
                               : fmt::format("hands {} to {}", task, workerName(access.slot));
}

// Empty where the changes say it all.
std::string accessText(const Model& model, const State& from, const Access& access) {
    const auto either = [&](const std::string& success, const std::string& failure) {
        return access.outcome == Outcome::ok ? success : failure;
    };
    const std::string worker = workerName(access.slot);
    const std::string task = access.task == none ? "" : model.task(access.task).name;
    switch (access.kind) {
        case AccessKind::loadCtl:
            return "sees ctl " + text(from.ctl);
        case AccessKind::casCtl:
            return either("", "fails: ctl is now " + text(from.ctl));
        case AccessKind::loadCore:
            return fmt::format("sees core {}", from.core);
        case AccessKind::loadMax:
            return fmt::format("sees max {}", from.max);
        case AccessKind::loadCoreTimeOut:
            return fmt::format("sees core time-out {}", from.allowCoreThreadTimeOut);
        case AccessKind::loadKeepAlive:
            return fmt::format("sees keep-alive {}", from.keepAlive);
        case AccessKind::lockMain:
            return "locks mainLock";
        case AccessKind::unlockMain:
            return "unlocks mainLock";
        case AccessKind::lockWorker:
        case AccessKind::tryLockWorker:
            return either("locks ", "cannot lock ") + worker;
        case AccessKind::unlockWorker:
            return "unlocks " + worker;
        case AccessKind::loadWorkerLock:
            return fmt::format("sees {}'s lock at {}", worker, int(from.workerLock[access.slot]));
        case AccessKind::loadInterrupt:
        case AccessKind::clearInterrupt:
            return fmt::format("sees {} {}interrupted", worker,
                               from.interrupted.contains(access.slot) ? "" : "not ");
        case AccessKind::setInterrupt:
            return "interrupts " + worker;
        case AccessKind::queueOffer:
            return offerText(model, access);
        case AccessKind::queuePoll:
        case AccessKind::queueRemove:
            return either("takes out " + task, "takes out nothing");
        case AccessKind::queueIsEmpty:
        case AccessKind::queueSize:
            return "sees queue " + queueText(model, from);
        case AccessKind::queueDrain:
            return "drains the queue";
        case AccessKind::queueWait:
            return access.timed ? "waits for a task, with a time-out" : "waits for a task";
        case AccessKind::queueTake:
        case AccessKind::queueReceive:
            return waitText(model, access);
        case AccessKind::newThread:
            return either("makes " + worker, "the factory gives no thread");
        case AccessKind::startThread:
            return either("starts ", "fails to start ") + worker;
        case AccessKind::endTask:
            return task + either(" returns", " throws");
        case AccessKind::terminatedHook:
            return either("runs terminated()", "terminated() throws");
        case AccessKind::beforeExecuteHook:
            return either("runs beforeExecute", "beforeExecute throws");
        case AccessKind::afterExecuteHook:
            return either("runs afterExecute", "afterExecute throws");
        default:
            return "";
    }
}

trace::Values variables(const Model& model, const State& state) {
    trace::Values values{{"ctl", text(state.ctl)},
                         {"core", fmt::to_string(state.core)},
                         {"max", fmt::to_string(state.max)},
                         {"core time-out", fmt::to_string(state.allowCoreThreadTimeOut)},
                         {"queue", queueText(model, state)},
                         {"workers", text(state.workers)}};
    if (model.setsKeepAlive()) {
        values.push_back({"keep-alive", fmt::to_string(state.keepAlive)});
    }
    return values;
}

std::string fateText(const Model& model, const State& state, int task) {
    return std::string(model.isSubmitted(state, task) ? nameOf(state.fate[task]) : "not submitted");
}

std::string callText(const Model& model, const State& state, int client) {
    return toString(model.callsOf(client)[state.threads[client].call], model.scenario());
}

std::string threadText(const Model& model, const State& state, int index) {
    const Thread& thread = state.threads[index];
    const int slot = model.slotOfThread(index);
    if (thread.pc == Action::None) {
        const bool hasStarted = slot < 0 && (thread.call > 0 || model.taskOfClient(index) == none);
        return hasStarted ? "done" : "not started";
    }
    Phrases facts{fmt::format("at {}", nameOf(thread.pc))};
    const auto note = [&](bool applies, const auto& phrase) {
        if (applies) {
            facts.emplace_back(phrase);
        }
    };
    if (slot < 0) {
        facts.front() += " in " + callText(model, state, index);
        note(thread.wasInterrupted || state.interruptedClosers.contains(index), "interrupted");
        note(detail::isLent(thread), "working as " + workerName(thread.worker));
    } else {
        note(state.workerLock[slot] == WorkerLock::locked, "locked");
        note(state.interrupted.contains(slot), "interrupted");
        note(thread.timed, "with a time-out");
    }
    const int task = slot >= 0 && thread.task == none ? state.handed[slot] : thread.task;
    if (task != none) {
        facts.push_back("holding " + model.task(task).name);
    }
    note(thread.seen != Ctl{}, "having seen ctl " + text(thread.seen));
    note(state.mainLock == index, "owning mainLock");
    return fmt::format("{}", fmt::join(facts, ", "));
}

}  // namespace

std::string_view nameOf(RunState runState) {
    return pick(runState, {"RUNNING", "SHUTDOWN", "STOP", "TIDYING", "TERMINATED"});
}

std::string_view nameOf(Fate fate) {
    return pick(fate, {"pending", "run", "rejected", "discarded", "removed", "returned", "skipped",
                       "twice"});
}

std::string_view nameOf(AccessKind kind) {
    // clang-format off
    return pick(kind, {
        "loadCtl", "storeCtl", "casCtl", "addCtl", "loadCore", "storeCore", "loadMax", "storeMax",
        "loadCoreTimeOut", "storeCoreTimeOut", "loadKeepAlive", "storeKeepAlive", "lockMain",
        "unlockMain", "lockWorker",
        "tryLockWorker", "unlockWorker", "loadWorkerLock", "loadInterrupt", "setInterrupt",
        "clearInterrupt", "queueOffer", "queuePoll", "queueIsEmpty", "queueSize", "queueRemove",
        "queueDrain", "queueTake", "queueWait", "queueReceive", "newThread", "startThread",
        "beginTask", "endTask", "terminatedHook", "policyActs", "beforeExecuteHook",
        "afterExecuteHook", "interruptClose", "endClose"});
    // clang-format on
}

std::string_view nameOf(Outcome outcome) {
    return pick(outcome, {"ok", "failed", "interrupted", "timedOut"});
}

std::string threadName(const Model& model, int thread) {
    const int slot = model.slotOfThread(thread);
    if (slot >= 0) {
        return workerName(slot);
    }
    const int task = model.taskOfClient(thread);
    return task == none ? fmt::format("client{}", thread) : "in " + model.task(task).name;
}

trace::State stateOf(const Model& model, const State& state) {
    trace::State described{variables(model, state)};
    Phrases tasks;
    for (int task = 0; task < model.taskCount(); ++task) {
        tasks.push_back(model.task(task).name + ' ' + fateText(model, state, task));
    }
    if (!tasks.empty()) {
        described.actors.push_back({"tasks", fmt::format("{}", fmt::join(tasks, ", "))});
    }
    for (int thread = 0; thread < model.threadCount(state); ++thread) {
        const int slot = model.slotOfThread(thread);
        if (slot < 0 || state.slotsInUse.contains(slot)) {
            described.actors.push_back(
                {threadName(model, thread), threadText(model, state, thread)});
        }
    }
    return described;
}

trace::Values valuesOf(const Model& model, const State& state) {
    trace::Values values{{"run state", std::string(nameOf(state.ctl.runState))},
                         {"worker count", fmt::to_string(state.ctl.workerCount)},
                         {"queue", queueText(model, state)},
                         {"workers", text(state.workers)},
                         {"core", fmt::to_string(state.core)},
                         {"max", fmt::to_string(state.max)}};
    for (int task = 0; task < model.taskCount(); ++task) {
        values.push_back({"task " + model.task(task).name, fateText(model, state, task)});
    }
    return values;
}

std::string effectOf(const Model& model, const State& from, const Step& step) {
    Phrases phrases{step.action == Action::PurgeQueue ? "purges the queue"
                                                      : accessText(model, from, step.access)};
    const trace::Values before = variables(model, from);
    for (const trace::Value& variable : variables(model, step.next)) {
        if (std::ranges::count(before, variable) == 0) {
            phrases.push_back(variable.name + " = " + variable.text);
        }
    }
    for (int task = 0; task < model.taskCount(); ++task) {
        if (const Fate fate = step.next.fate[task]; fate != from.fate[task]) {
            phrases.push_back(fmt::format("{} is {}{}", model.task(task).name,
                                          fate == Fate::twice ? "settled " : "", nameOf(fate)));
        }
    }
    if (step.next.hasLostDrained && !from.hasLostDrained) {
        phrases.emplace_back("the drained tasks reach nobody");
    }
    if (step.action == Action::RescueUnlock) {
        phrases.push_back("goes on as " + workerName(from.threads[step.thread].worker));
    } else if (step.action == Action::InterruptClose) {
        const bool lands = step.next.interruptedClosers != from.interruptedClosers;
        phrases.emplace_back(lands ? "sets the flag" : "changes nothing");
    }
    const Thread& self = step.next.threads[step.thread];
    if (model.slotOfThread(step.thread) >= 0) {
        phrases.emplace_back(self.pc == Action::None ? "exits" : "");
    } else if (self.call != from.threads[step.thread].call) {
        phrases.push_back(callText(model, from, step.thread) + " ends");
    }
    std::erase(phrases, "");
    return fmt::format("{}", fmt::join(phrases, "; "));
}

}  // namespace tpe::model
