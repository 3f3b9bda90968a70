#include "properties/pool/judge/history.hpp"

#include <utility>

namespace tpe::judging {

using model::CallKind;
using model::Fate;
using model::Outcome;

History::History(const model::Scenario& scenario)
    : scenario_(scenario),
      tasks_(scenario.tasks.size()),
      sizes_{scenario.pool.core, scenario.pool.core, scenario.pool.max, scenario.pool.max,
             scenario.pool.allowCoreThreadTimeOut} {
    firstBegin_.values.fill(never);
    firstEnd_.values.fill(never);
}

void History::observe(const Event& event) {
    ++now_;
    threads_.resize(std::max(threads_.size(), at(std::max(event.thread, event.peer) + 1)));
    Thread& self = threads_[at(event.thread)];
    const bool succeeded = event.outcome == Outcome::ok;
    observeWait(event);
    switch (event.op) {
        case Op::call:
            return beginCall(event.thread, *event.call);
        case Op::returned:
        case Op::threw:
            return endCall(event);
        case Op::begin:
            return beginTask(event.thread, event.task);
        case Op::end:
            return endTask(event);
        case Op::dropped:
            return drop(event.thread, event.task);
        case Op::refuse:
            tasks_[at(event.task)].wasRefused = true;
            return settle(event.task, succeeded ? Fate::discarded : Fate::rejected);
        case Op::giveBack:
            return settle(event.task, callOf(event.thread)->kind == CallKind::remove
                                          ? Fate::removed
                                          : Fate::returned);
        case Op::newThread:
            ++(succeeded ? counts_.threadsMade : counts_.threadFailures);
            return;
        case Op::start:
            counts_.threadFailures += succeeded ? 0 : 1;
            if (succeeded) {
                threads_[at(event.peer)].isLive = true;
            }
            return;
        case Op::exit:
            self.isLive = false;
            return;
        case Op::interrupt:
            threads_[at(event.peer)].isInterrupted = true;
            return;
        case Op::interrupted:
            self.isInterrupted = false;
            return;
        case Op::terminated:
            ++counts_.hookRuns;
            counts_.thrownByTerminated += succeeded ? 0 : 1;
            hasTerminated_ = true;
            return;
        case Op::beforeExecute:
        case Op::afterExecute:
            return endHook(event);
        case Op::admit:
        case Op::dismiss:
            if (event.value != 0) {
                self.isLive = event.op == Op::admit;
                self.isInterrupted = false;
            }
            return;
        case Op::interruptClose:
            if (event.value != 0) {
                interruptClose(callOf(event.thread)->target);
            }
            return;
        default:
            return;
    }
}

void History::observeWait(const Event& event) {
    Thread& self = threads_[at(event.thread)];
    if (event.outcome == Outcome::interrupted) {
        self.isInterrupted = false;
    } else if (event.outcome == Outcome::timedOut) {
        self.timedOutInIdlePool = clientsAreDone();
    }
    if (event.op == Op::take || event.op == Op::awaitHandoff) {
        self.isWorker = true;
    }
}

void History::beginCall(int thread, const model::Call& call) {
    threads_[at(thread)].call = static_cast<int>(calls_.size());
    calls_.push_back({call, thread, now_});
    calls_.back().isATasks = std::ranges::count(tasks_, thread, &Task::runner) > 0;
    firstBegin_[index(call.kind)] = std::min(firstBegin(call.kind), now_);
    if (call.kind == CallKind::execute) {
        tasks_[at(call.task)].submitted = now_;
    } else if (call.kind == CallKind::setCorePoolSize && call.size >= 0) {
        sizes_.leastCore = std::min(sizes_.leastCore, call.size);
        sizes_.mostCore = std::max(sizes_.mostCore, call.size);
    } else if (call.kind == CallKind::setMaximumPoolSize && call.size > 0) {
        sizes_.leastMax = std::min(sizes_.leastMax, call.size);
        sizes_.mostMax = std::max(sizes_.mostMax, call.size);
    } else if (call.kind == CallKind::allowCoreThreadTimeOut && call.allow) {
        sizes_.coreMayTimeOut = true;
    }
}

void History::endCall(const Event& event) {
    Thread& self = threads_[at(event.thread)];
    Call& call = calls_[at(self.call)];
    self.call = none;
    call.ended = now_;
    if (event.op == Op::returned) {
        firstEnd_[index(call.kind)] = std::min(firstEnd(call.kind), now_);
        hasTerminated_ |= call.kind == CallKind::awaitTermination && event.value != 0;
    } else if (event.task != none) {
        tasks_[at(event.task)].isForfeit = true;
    }
}

void History::beginTask(int thread, int task) {
    Task& record = tasks_[at(task)];
    record.runner = thread;
    record.isRunByItsCaller = submissionOf(thread) != none;
    record.outerCall = std::exchange(threads_[at(thread)].call, none);
    settle(task, Fate::run);
    if (record.isRunByItsCaller) {
        record.wasRefused = true;
        return;
    }
    threads_[at(thread)].isWorker = true;
    counts_.mostRunningOnWorkers =
        std::max(counts_.mostRunningOnWorkers, ++counts_.runningOnWorkers);
}

void History::endTask(const Event& event) {
    tasks_[at(event.task)].runner = none;
    threads_[at(event.thread)].call = task(event.task).outerCall;
    if (scenario_.tasks[at(event.task)].behaviour == model::TaskBehaviour::blocks) {
        threads_[at(event.thread)].isInterrupted = false;
    }
    if (task(event.task).isRunByItsCaller) {
        ++counts_.endedOnCallers;
        return;
    }
    --counts_.runningOnWorkers;
    ++counts_.endedOnWorkers;
    counts_.thrownOnWorkers += event.outcome == Outcome::failed ? 1 : 0;
}

void History::endHook(const Event& event) {
    threads_[at(event.thread)].isWorker = true;
    if (event.outcome == Outcome::ok) {
        return;
    }
    ++counts_.thrownOnWorkers;
    if (event.op == Op::beforeExecute) {
        ++counts_.endedOnWorkers;
        settle(event.task, Fate::skipped);
    }
}

void History::interruptClose(int thread) {
    calls_[at(threads_[at(thread)].call)].wasInterrupted = true;
}

// Only a policy, purge and an interrupted close may drop a task. One that is dropped anywhere else
// gets no fate, and so is lost.
void History::drop(int thread, int task) {
    const Call* const call = callOf(thread);
    if (call == nullptr) {
        return;
    }
    const int submission = submissionOf(thread);
    if (call->kind == CallKind::purge) {
        if (scenario_.tasks[at(task)].behaviour == model::TaskBehaviour::cancelled) {
            settle(task, Fate::removed);
        }
    } else if (call->kind == CallKind::close) {
        if (call->wasInterrupted && tasks_[at(task)].fate != Fate::skipped) {
            settle(task, Fate::discarded);
        }
    } else if (submission == task) {
        tasks_[at(task)].wasDroppedBySubmitter = true;
    } else if (submission != none && scenario_.pool.policy == model::Policy::discardOldest) {
        tasks_[at(task)].wasDisplaced = true;
        settle(task, Fate::discarded);
    }
}

void History::settle(int task, Fate fate) {
    Task& record = tasks_[at(task)];
    record.fate = record.fate == Fate::pending ? fate : Fate::twice;
    record.settled = now_;
}

const History::Call* History::callOf(int thread) const {
    const int call = at(thread) < threads_.size() ? threads_[at(thread)].call : none;
    return call == none ? nullptr : &calls_[at(call)];
}

int History::submissionOf(int thread) const {
    const Call* const call = callOf(thread);
    return call != nullptr && call->kind == CallKind::execute ? call->task : none;
}

bool History::hasDiscarded(int thread) const {
    const int submission = submissionOf(thread);
    return submission != none && task(submission).wasDroppedBySubmitter &&
           scenario_.pool.policy != model::Policy::abort;
}

History::Time History::shutdownBegan() const {
    return std::min({firstBegin(CallKind::shutdown), firstBegin(CallKind::shutdownNow),
                     firstBegin(CallKind::close), firstBegin(CallKind::destroy)});
}

History::Time History::shutdownEnded() const {
    return std::min({firstEnd(CallKind::shutdown), firstEnd(CallKind::shutdownNow),
                     firstEnd(CallKind::close), firstEnd(CallKind::destroy)});
}

bool History::mayBeStopping() const {
    return firstBegin(CallKind::shutdownNow) != never ||
           std::ranges::any_of(calls_, &Call::wasInterrupted);
}

bool History::wasResized() const {
    return firstBegin(CallKind::setCorePoolSize) != never ||
           firstBegin(CallKind::setMaximumPoolSize) != never;
}

int History::tasksOwedAFate() const {
    return static_cast<int>(std::ranges::count_if(tasks_, &Task::isOwedAFate));
}

int History::callsUnderWay() const {
    return static_cast<int>(std::ranges::count(calls_, never, &Call::ended));
}

int History::liveThreads() const {
    return static_cast<int>(std::ranges::count_if(threads_, &Thread::isLive));
}

int History::liveWorkers() const {
    return static_cast<int>(std::ranges::count_if(
        threads_, [](const Thread& thread) { return thread.isLive && thread.isWorker; }));
}

bool History::aTaskRuns() const {
    return std::ranges::any_of(tasks_, [](const Task& task) { return task.runner != none; });
}

bool History::aTaskMayBlock() const {
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
        const model::TaskSpec& spec = scenario_.tasks[index];
        if (tasks_[index].runner != none &&
            (spec.calls.empty() || spec.behaviour == model::TaskBehaviour::blocks)) {
            return true;
        }
    }
    return false;
}

bool History::runsATaskAsWorker(int thread) const {
    return std::ranges::any_of(tasks_, [thread](const Task& task) {
        return task.runner == thread && !task.isRunByItsCaller;
    });
}

bool History::clientsAreDone() const {
    std::size_t calls = 0;
    for (const std::vector<model::Call>& client : scenario_.threads) {
        calls += client.size();
    }
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
        calls += tasks_[index].fate == Fate::run ? scenario_.tasks[index].calls.size() : 0;
    }
    return calls_.size() >= calls && callsUnderWay() == 0 && tasksOwedAFate() == 0;
}

}  // namespace tpe::judging
