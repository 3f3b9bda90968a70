#include "properties/parts/timers/atomic_timer_queue.hpp"

#include <algorithm>

#include "impl/sim/world.hpp"
#include "tpe/detail/waiter.hpp"

namespace tpe::parts::timers {

using judging::Op;
using model::Outcome;
using refinement::platform::optionIf;

// For a scope, the queue's locks and loads are part of the step that is under way.
class AtomicTimerQueue::WithinStep {
public:
    explicit WithinStep(AtomicTimerQueue& queue) : queue_(queue) { countScope(1); }
    WithinStep(const WithinStep&) = delete;
    WithinStep& operator=(const WithinStep&) = delete;

    ~WithinStep() {
        queue_.entries_.clear();
        queue_.forEach([this](const Task& task) {
            queue_.entries_.push_back({detail::timerOf(task)->time.peek(), task.id()});
        });
        countScope(-1);
    }

private:
    // platform::Unscheduled does this only in a run that has the hooks.
    static void countScope(int change) {
        if (detail::World* const world = detail::World::running()) {
            world->locals().unscheduledScopes += change;
        }
    }

    AtomicTimerQueue& queue_;
};

void AtomicTimerQueue::addTimer(detail::Timer& timer, Task& task) {
    noteTask_(task);
    environment_.schedulingPoint("add a timer");
    environment_.events.push_back({.op = Op::offer, .task = environment_.indexOf(task.id())});
    const WithinStep withinStep(*this);
    DelayedWorkQueue::addTimer(timer, task);
}

Task AtomicTimerQueue::removeTimer(detail::Timer& timer, std::chrono::nanoseconds dueBy) {
    environment_.schedulingPoint("remove a timer");
    const WithinStep withinStep(*this);
    Task task = DelayedWorkQueue::removeTimer(timer, dueBy);
    environment_.events.push_back(
        {.op = Op::remove, .task = indexOf(task), .outcome = task ? Outcome::ok : Outcome::failed});
    return task;
}

void AtomicTimerQueue::removeTimersIf(const Predicate& matches, detail::RemovedTimers& removed) {
    environment_.schedulingPoint("sweep the queue");
    environment_.events.push_back({.op = Op::drain});
    const WithinStep withinStep(*this);
    DelayedWorkQueue::removeTimersIf(matches, removed);
}

std::size_t AtomicTimerQueue::drainTo(std::vector<Task>& sink, std::size_t maxItems) {
    environment_.schedulingPoint("drain the queue");
    environment_.events.push_back({.op = Op::drain});
    const WithinStep withinStep(*this);
    return DelayedWorkQueue::drainTo(sink, maxItems);
}

std::size_t AtomicTimerQueue::removeIf(const Predicate& matches, std::vector<Task>& removed) {
    environment_.schedulingPoint("sweep the queue");
    environment_.events.push_back({.op = Op::drain});
    const WithinStep withinStep(*this);
    return DelayedWorkQueue::removeIf(matches, removed);
}

// Whatever ends the wait, unless it is an interrupt, the real queue says what comes out.
std::optional<Task> AtomicTimerQueue::awaitTimer(bool timed) {
    auto& flag = detail::Sleeper::current().interruptFlag;
    const int option = environment_.schedulingPoint("wait for a timer", [&] {
        return optionIf(hasADueTimer()) | optionIf(flag.peek(), refinement::interruptedOption) |
               optionIf(timed && !hasADueTimer(), refinement::platform::expire);
    });
    if (option == refinement::interruptedOption) {
        environment_.events.push_back(
            {.op = Op::take, .outcome = Outcome::interrupted, .timed = timed});
        flag.poke(false);
        throw InterruptedException();
    }
    const WithinStep withinStep(*this);
    std::optional<Task> task = DelayedWorkQueue::poll();
    environment_.events.push_back({.op = Op::take,
                                   .task = task ? indexOf(*task) : model::none,
                                   .outcome = task ? Outcome::ok : Outcome::timedOut,
                                   .timed = timed});
    return task;
}

bool AtomicTimerQueue::isEmpty() const {
    environment_.schedulingPoint("ask whether the queue is empty");
    environment_.events.push_back({.op = Op::isEmpty, .value = entries_.empty() ? 1 : 0});
    return entries_.empty();
}

std::size_t AtomicTimerQueue::size() const {
    environment_.schedulingPoint("ask for the queue's size");
    environment_.events.push_back({.op = Op::size, .value = std::ssize(entries_)});
    return entries_.size();
}

bool AtomicTimerQueue::hasADueTimer() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) {
        return entry.time <= refinement::platform::virtualTime();
    });
}

int AtomicTimerQueue::indexOf(const Task& task) const {
    return task ? environment_.indexOf(task.id()) : model::none;
}

}  // namespace tpe::parts::timers
