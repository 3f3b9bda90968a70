#include "model/pool/story.hpp"

#include <fmt/format.h>

#include "model/pool/properties.hpp"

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
            return "runs terminated()";
        default:
            return "";
    }
}

// The shared variables that a reader follows, each as "name = value".
Phrases variables(const Model& model, const State& state) {
    return {"ctl = " + text(state.ctl),
            fmt::format("core = {}", state.core),
            fmt::format("max = {}", state.max),
            fmt::format("core time-out = {}", state.allowCoreThreadTimeOut),
            "queue = " + queueText(model, state),
            "workers = " + text(state.workers)};
}

std::string callText(const Model& model, const State& state, int client) {
    return toString(model.callsOf(client)[state.threads[client].call], model.scenario());
}

std::string threadText(const Model& model, const State& state, int index) {
    const Thread& thread = state.threads[index];
    const int slot = model.slotOfThread(index);
    if (thread.pc == Action::None) {
        return slot < 0 ? "done" : "not started";
    }
    Phrases facts{fmt::format("at {}", nameOf(thread.pc))};
    const auto note = [&](bool applies, const auto& phrase) {
        if (applies) {
            facts.emplace_back(phrase);
        }
    };
    if (slot < 0) {
        facts.front() += " in " + callText(model, state, index);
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

std::string_view endingOf(const Counterexample& counterexample) {
    if (kindOf(counterexample.property) != PropertyKind::eventually) {
        return "This leads to:";
    }
    return counterexample.cycle.empty() ? "Now no thread can move:" : "Each round ends in:";
}

}  // namespace

std::string_view nameOf(RunState runState) {
    return pick(runState, {"RUNNING", "SHUTDOWN", "STOP", "TIDYING", "TERMINATED"});
}

std::string_view nameOf(Fate fate) {
    return pick(fate, {"pending", "run", "rejected", "discarded", "removed", "returned", "twice"});
}

std::string_view nameOf(AccessKind kind) {
    // clang-format off
    return pick(kind, {
        "loadCtl", "storeCtl", "casCtl", "addCtl", "loadCore", "storeCore", "loadMax", "storeMax",
        "loadCoreTimeOut", "storeCoreTimeOut", "lockMain", "unlockMain", "lockWorker",
        "tryLockWorker", "unlockWorker", "loadWorkerLock", "loadInterrupt", "setInterrupt",
        "clearInterrupt", "queueOffer", "queuePoll", "queueIsEmpty", "queueSize", "queueRemove",
        "queueDrain", "queueTake", "queueWait", "queueReceive", "newThread", "startThread",
        "beginTask", "endTask", "terminatedHook", "policyActs"});
    // clang-format on
}

std::string_view nameOf(Outcome outcome) {
    return pick(outcome, {"ok", "failed", "interrupted", "timedOut"});
}

std::string threadName(const Model& model, int thread) {
    const int slot = model.slotOfThread(thread);
    return slot < 0 ? fmt::format("client{}", thread) : workerName(slot);
}

std::string describe(const Model& model, const State& state) {
    std::string lines = fmt::format("  {}\n", fmt::join(variables(model, state), ", "));
    Phrases tasks;
    for (int task = 0; task < model.taskCount(); ++task) {
        const bool submitted = model.isSubmitted(state, task);
        tasks.push_back(fmt::format("{} {}", model.task(task).name,
                                    submitted ? nameOf(state.fate[task]) : "not submitted"));
    }
    if (!tasks.empty()) {
        lines += fmt::format("  tasks: {}\n", fmt::join(tasks, ", "));
    }
    for (int thread = 0; thread < model.threadCount(state); ++thread) {
        const int slot = model.slotOfThread(thread);
        if (slot < 0 || state.slotsInUse.contains(slot)) {
            lines += fmt::format("  {}: {}\n", threadName(model, thread),
                                 threadText(model, state, thread));
        }
    }
    return lines;
}

std::string effectOf(const Model& model, const State& from, const Step& step) {
    Phrases phrases{accessText(model, from, step.access)};
    const Phrases before = variables(model, from);
    const Phrases after = variables(model, step.next);
    for (std::size_t index = 0; index < after.size(); ++index) {
        phrases.push_back(after[index] == before[index] ? "" : after[index]);
    }
    for (int task = 0; task < model.taskCount(); ++task) {
        if (const Fate fate = step.next.fate[task]; fate != from.fate[task]) {
            phrases.push_back(fmt::format("{} is {}{}", model.task(task).name,
                                          fate == Fate::twice ? "settled " : "", nameOf(fate)));
        }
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

std::string describe(const Model& model, const State& from, const Step& step) {
    return fmt::format("{:8} {:26} {}", threadName(model, step.thread), nameOf(step.action),
                       effectOf(model, from, step));
}

std::string describe(const Model& model, const Counterexample& counterexample) {
    std::string story =
        fmt::format("{} is violated. It says: {}.\n{} run that shows it:\n",
                    nameOf(counterexample.property), statementOf(counterexample.property),
                    counterexample.shortest ? "A shortest" : "Not known to be the shortest, a");
    State state = model.initialState();
    int number = 0;
    const auto tell = [&](const std::vector<Step>& steps) {
        for (const Step& step : steps) {
            story += fmt::format("{:4}  {}\n", ++number, describe(model, state, step));
            state = step.next;
        }
    };
    tell(counterexample.prefix);
    if (!counterexample.cycle.empty()) {
        story += "Then, for ever:\n";
        tell(counterexample.cycle);
    }
    return fmt::format("{}{}\n{}", story, endingOf(counterexample), describe(model, state));
}

}  // namespace tpe::model
