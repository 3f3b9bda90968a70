#include "properties/pool/refinement/atomic_queue.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tpe/detail/finally.hpp"
#include "tpe/detail/waiter.hpp"

namespace tpe::refinement {
namespace {

using judging::Op;
using model::Outcome;
using platform::optionIf;

Outcome outcomeOf(bool succeeded) {
    return succeeded ? Outcome::ok : Outcome::failed;
}

[[noreturn]] void throwNotModelled() {
    throw std::logic_error("the pool made a queue call that the model does not have");
}

}  // namespace

bool AtomicQueue::offer(Task&& task) {
    if (settings_.queue == model::QueueKind::handoff) {
        return handOff(task);
    }
    environment_.schedulingPoint("offer");
    const bool hasRoom =
        settings_.queue == model::QueueKind::unbounded || std::ssize(tasks_) < settings_.capacity;
    environment_.events.push_back(
        {.op = Op::offer, .task = environment_.indexOf(task.id()), .outcome = outcomeOf(hasRoom)});
    if (hasRoom) {
        tasks_.push_back(std::move(task));
    }
    return hasRoom;
}

bool AtomicQueue::handOff(Task& task) {
    const auto freeReceivers = [this] {
        platform::Options options = 0;
        for (std::size_t index = 0; index < receivers_.size(); ++index) {
            options |= optionIf(!receivers_[index].handed, static_cast<int>(index));
        }
        return options;
    };
    const int chosen = environment_.schedulingPoint(
        "offer", [&] { return std::max(freeReceivers(), optionIf(true)); });
    const bool met = freeReceivers() != 0;
    environment_.events.push_back(
        {.op = Op::offer, .task = environment_.indexOf(task.id()), .outcome = outcomeOf(met)});
    if (met) {
        Receiver& receiver = receivers_[static_cast<std::size_t>(chosen)];
        receiver.handed = std::move(task);
        environment_.events.back().peer = workers_.numberOf(receiver.thread);
    }
    return met;
}

std::optional<Task> AtomicQueue::poll(Duration timeout) {
    const int thread = platform::currentThreadNumber();
    if (timeout == Duration::zero()) {
        impatient_.insert(thread);
    }
    const detail::Finally leave([&] { impatient_.erase(thread); });
    return awaitTask(/*timed=*/true);
}

std::optional<Task> AtomicQueue::awaitTask(bool timed) {
    return settings_.queue == model::QueueKind::handoff ? receive(timed) : takeHead(timed);
}

std::optional<Task> AtomicQueue::takeHead(bool timed) {
    const auto& flag = detail::Sleeper::current().interruptFlag;
    const int option = environment_.schedulingPoint("wait for a task", [&] {
        return optionIf(!tasks_.empty()) | optionIf(flag.peek(), interruptedOption) |
               optionIf(timed && tasks_.empty(), platform::expire);
    });
    Task task;
    if (option == platform::proceed) {
        task = std::move(tasks_.front());
        tasks_.erase(tasks_.begin());
    }
    return endWait(Op::take, option, timed, std::move(task));
}

std::optional<Task> AtomicQueue::receive(bool timed) {
    const int thread = platform::currentThreadNumber();
    environment_.schedulingPoint("begin to wait for a hand-off");
    receivers_.push_back({thread, Task()});
    environment_.events.push_back({.op = Op::awaitHandoff, .timed = timed});

    const auto self = [&] { return std::ranges::find(receivers_, thread, &Receiver::thread); };
    const auto& flag = detail::Sleeper::current().interruptFlag;
    const int option = environment_.schedulingPoint("wait for a hand-off", [&] {
        if (self()->handed) {
            return optionIf(true);
        }
        return optionIf(flag.peek(), interruptedOption) | optionIf(timed, platform::expire);
    });
    Task task = std::move(self()->handed);
    receivers_.erase(self());
    return endWait(Op::receive, option, timed, std::move(task));
}

std::optional<Task> AtomicQueue::endWait(Op op, int option, bool timed, Task task) {
    environment_.events.push_back(
        {.op = op, .task = environment_.indexOf(task.id()), .timed = timed});
    if (option == interruptedOption) {
        environment_.events.back().outcome = Outcome::interrupted;
        detail::Sleeper::current().interruptFlag.poke(false);
        throw InterruptedException();
    }
    if (option == platform::expire) {
        environment_.events.back().outcome = Outcome::timedOut;
        return std::nullopt;
    }
    return task;
}

std::optional<Task> AtomicQueue::poll() {
    environment_.schedulingPoint("poll");
    return extract(Op::poll, tasks_.begin());
}

std::optional<Task> AtomicQueue::removeFirstIf(const Predicate& matches) {
    environment_.schedulingPoint("remove from the queue");
    return extract(Op::remove, std::ranges::find_if(tasks_, std::cref(matches)));
}

std::optional<Task> AtomicQueue::extract(Op op, std::vector<Task>::iterator position) {
    if (position == tasks_.end()) {
        environment_.events.push_back({.op = op, .outcome = Outcome::failed});
        return std::nullopt;
    }
    Task task = std::move(*position);
    tasks_.erase(position);
    environment_.events.push_back({.op = op, .task = environment_.indexOf(task.id())});
    return task;
}

std::size_t AtomicQueue::drainTo(std::vector<Task>& sink, std::size_t maxItems) {
    return removeIf([left = maxItems](const Task&) mutable { return left > 0 && left-- > 0; },
                    sink);
}

std::size_t AtomicQueue::removeIf(const Predicate& matches, std::vector<Task>& removed) {
    environment_.schedulingPoint("drain the queue");
    environment_.events.push_back({.op = Op::drain});
    for (Task& task : tasks_) {
        if (matches(task)) {
            removed.push_back(std::move(task));
        }
    }
    return std::erase_if(tasks_, [](const Task& task) { return !task; });
}

bool AtomicQueue::isEmpty() const {
    environment_.schedulingPoint("ask whether the queue is empty");
    environment_.events.push_back({.op = Op::isEmpty, .value = tasks_.empty() ? 1 : 0});
    return tasks_.empty();
}

std::size_t AtomicQueue::size() const {
    environment_.schedulingPoint("ask for the queue's size");
    environment_.events.push_back({.op = Op::size, .value = std::ssize(tasks_)});
    return tasks_.size();
}

bool AtomicQueue::offer(Task&& /*task*/, Duration /*timeout*/) {
    throwNotModelled();
}
// No step: the pool asks only while it is being constructed.
std::size_t AtomicQueue::remainingCapacity() const {
    if (settings_.queue == model::QueueKind::unbounded) {
        return unbounded;
    }
    const bool isBounded = settings_.queue == model::QueueKind::bounded;
    return isBounded ? static_cast<std::size_t>(settings_.capacity) - tasks_.size() : 0;
}

void AtomicQueue::forEach(const Visitor& visit) const {
    std::ranges::for_each(tasks_, visit);
}

}  // namespace tpe::refinement
