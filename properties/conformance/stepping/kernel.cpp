#include "properties/conformance/stepping/kernel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "model/scenario/json_file.hpp"
#include "model/scenario/spelling.hpp"

namespace tpe::stepping {
namespace {

using engine::Kind;
using engine::optionIf;
using model::Outcome;

constexpr std::int64_t aMinute = 60'000;
constexpr engine::Object queueObject = 2;
constexpr engine::Object firstFlagObject = 3;

template <class Value>
std::string withValue(const Value& value) {
    return fmt::format(R"(,"value":{})", value);
}

int model::Faults::*faultsOfHook(Op op) {
    if (op == Op::terminated) {
        return &model::Faults::terminated;
    }
    return op == Op::beforeExecute ? &model::Faults::beforeExecute : &model::Faults::afterExecute;
}

Outcome outcomeIf(bool succeeded) {
    return succeeded ? Outcome::ok : Outcome::failed;
}

}  // namespace

engine::Object flagOf(int thread) {
    return firstFlagObject + static_cast<engine::Object>(thread);
}

Kernel::Kernel(const model::Scenario& scenario, int threads, bool hasOwnInterrupts)
    : scenario_(scenario),
      hasOwnInterrupts_(hasOwnInterrupts),
      threads_(static_cast<std::size_t>(threads), Thread{.isStarted = true}) {}

const Kernel::Thread& Kernel::at(int thread) const {
    return threads_[static_cast<std::size_t>(thread)];
}

Kernel::Thread& Kernel::at(int thread) {
    return threads_[static_cast<std::size_t>(thread)];
}

void Kernel::arrive(int thread, const Stop* stop) {
    Thread& self = at(thread);
    self.stop = stop;
    self.stage = Stage::arrived;
    if (stop == nullptr) {
        return;
    }
    const int highest = stop->among.empty() ? stop->thread : stop->among.back();
    if (highest >= threadCount()) {
        throw ImpossibleStop(
            fmt::format("names thread {}, which the runner has not made", highest));
    }
    if (stop->op == Op::await) {
        values_.try_emplace(stop->object.id, *stop->value);
    } else if ((stop->op == Op::begin || stop->op == Op::end || stop->op == Op::beforeExecute) &&
               taskNamed(stop->task) == none) {
        throw ImpossibleStop("runs the task " + model::quote(stop->task) + ", which it never got");
    }
}

bool Kernel::noteValue(const Object& atomic, std::int64_t value) {
    const auto [entry, isNew] = values_.try_emplace(atomic.id, value);
    return std::exchange(entry->second, value) != value || isNew;
}

int Kernel::taskNamed(const std::string& name) const {
    const auto found = std::ranges::find(scenario_.tasks, name, &model::TaskSpec::name);
    return found == scenario_.tasks.end() ? none
                                          : static_cast<int>(found - scenario_.tasks.begin());
}

bool Kernel::blocks(const std::string& task) const {
    return scenario_.tasks[static_cast<std::size_t>(taskNamed(task))].behaviour ==
           model::TaskBehaviour::blocks;
}

bool Kernel::isQueued(const std::string& task) const {
    return std::ranges::count(queue_, task) > 0;
}

bool Kernel::isPolling(int thread) const {
    return stopOf(thread)->timeout.value_or(aMinute) < aMinute;
}

bool Kernel::isFree(const Object& lock, bool shared) const {
    const auto found = locks_.find(lock.id);
    return found == locks_.end() ||
           (!found->second.isHeld && (shared || found->second.readers == 0));
}

std::vector<int> Kernel::choicesOf(int thread) const {
    const Stop& stop = *stopOf(thread);
    std::vector<int> choices = stop.among;
    for (int other = 0; other < threadCount() && std::ssize(choices) < engine::spurious; ++other) {
        const Thread& waiter = at(other);
        if (waiter.stage != Stage::waiting) {
            continue;
        }
        const bool receives = stop.op == Op::offer && waiter.stop->op == Op::take && !waiter.handed;
        const bool wakes = (stop.op == Op::notify || stop.op == Op::notifyAll) &&
                           waiter.stop->op == Op::wait && waiter.stop->object.id == stop.object.id;
        if (receives || wakes) {
            choices.push_back(other);
        }
    }
    return choices;
}

// With both its purpose and an interrupt at hand, a wait may end by either.
engine::Options Kernel::waysOut(int thread, bool isOver) const {
    const Stop& stop = *stopOf(thread);
    const bool isInterruptible = stop.isInterruptible || stop.op == Op::take;
    const bool mayExpire = stop.timeout && (scenario_.timeouts || isPolling(thread));
    return optionIf(isOver) | optionIf(isInterruptible && at(thread).isInterrupted, fails) |
           optionIf(!isOver && mayExpire, engine::expire);
}

engine::Options Kernel::optionsOfWait(int thread) const {
    const Thread& self = at(thread);
    if (self.stage == Stage::waiting) {
        return waysOut(thread, /*isOver=*/false);
    }
    return optionIf(self.stage == Stage::arrived || isFree(self.stop->lock, self.stop->isShared));
}

// A task that has been handed over cannot be refused.
engine::Options Kernel::optionsOfTake(int thread) const {
    const Thread& self = at(thread);
    if (isHandOff() && (self.stage == Stage::arrived || self.handed)) {
        return optionIf(true);
    }
    return waysOut(thread, !queue_.empty());
}

engine::Options Kernel::optionsOf(int thread) const {
    const Stop& stop = *stopOf(thread);
    switch (stop.op) {
        case Op::await:
            return waysOut(thread, values_.at(stop.object.id) != stop.value);
        case Op::lock:
            return optionIf(isFree(stop.object, stop.isShared));
        case Op::wait:
            return optionsOfWait(thread);
        case Op::notify:
        case Op::pick:
        case Op::offer:
            return (engine::Options{1} << std::max<std::size_t>(choicesOf(thread).size(), 1)) - 1;
        case Op::newThread:
            return optionIf(true) | optionIf(faultsLeft_.threadFactory > 0, fails);
        case Op::start:
            return optionIf(true) | optionIf(faultsLeft_.threadStart > 0, fails);
        case Op::terminated:
        case Op::beforeExecute:
        case Op::afterExecute:
            return optionIf(true) | optionIf(faultsLeft_.*faultsOfHook(stop.op) > 0, fails);
        case Op::join:
            return waysOut(thread, stopOf(stop.thread) == nullptr);
        case Op::sleep:
            return waysOut(thread, /*isOver=*/false);
        case Op::take:
            return optionsOfTake(thread);
        case Op::end:
            return optionIf(hasOwnInterrupts_ || !blocks(stop.task) || at(thread).isInterrupted);
        default:
            return optionIf(true);
    }
}

// Every write counts as an update, which orders at least as much as any language's store does.
engine::Operation Kernel::operationOf(int thread) const {
    const Stop& stop = *stopOf(thread);
    const auto on = [&](Kind kind, engine::Object object = engine::noObject) {
        return engine::Operation{
            .kind = kind, .peer = stop.thread, .object = object, .code = stop.code};
    };
    switch (stop.op) {
        case Op::load:
            return on(Kind::load, stop.object.id);
        case Op::await:
            return on(Kind::await, stop.object.id);
        case Op::store:
        case Op::cas:
        case Op::update:
        case Op::notify:
        case Op::notifyAll:
            return on(Kind::update, stop.object.id);
        case Op::lock:
            return on(Kind::lock, stop.object.id);
        case Op::tryLock:
            return on(Kind::tryLock, stop.object.id);
        case Op::unlock:
            return on(Kind::unlock, stop.object.id);
        case Op::wait:
            return at(thread).stage == Stage::waiting
                       ? on(Kind::update, stop.object.id)
                       : on(at(thread).stage == Stage::arrived ? Kind::unlock : Kind::lock,
                            stop.lock.id);
        case Op::start:
            return on(Kind::spawn);
        case Op::join:
            return on(Kind::join);
        case Op::interrupt:
            return on(Kind::update, flagOf(stop.thread));
        case Op::isInterrupted:
            return on(Kind::load, flagOf(stop.thread));
        case Op::interrupted:
        case Op::sleep:
        case Op::begin:
        case Op::end:
            return on(Kind::update, flagOf(thread));
        case Op::isEmpty:
        case Op::size:
        case Op::list:
            return on(Kind::load, queueObject);
        default:
            return stop.op >= Op::offer && stop.op <= Op::drain ? on(Kind::update, queueObject)
                                                                : on(Kind::local);
    }
}

Kernel::Done Kernel::perform(engine::Move move) {
    const Stop& stop = *stopOf(move.thread);
    Done done{{.thread = move.thread,
               .op = stop.op,
               .field = stop.object.field,
               .peer = stop.thread != none ? stop.thread : stop.object.owner}};
    if (stop.op == Op::await || stop.op == Op::join || stop.op == Op::sleep) {
        done.event.outcome = endWait(move);
        done.reply = replyTo(done.event.outcome);
    } else if (stop.op >= Op::lock && stop.op <= Op::notifyAll) {
        performOnLock(move, done);
    } else if (stop.op >= Op::newThread && stop.op <= Op::pick) {
        performOnThread(move, done);
    } else if (stop.op >= Op::offer && stop.op <= Op::list) {
        performOnQueue(move, done);
    } else if (stop.op == Op::begin || stop.op == Op::end) {
        performInTask(move, done);
    } else if (isAHook(stop.op)) {
        performHook(move, done);
    }
    return done;
}

Kernel::Done Kernel::performAsDrain(engine::Move move, bool onlyCancelled) {
    Done done = perform(move);
    done.event.op = Op::drain;
    for (std::string& name : std::exchange(queue_, {})) {
        const int task = taskNamed(name);
        const bool isCancelled =
            task != none && scenario_.tasks[static_cast<std::size_t>(task)].behaviour ==
                                model::TaskBehaviour::cancelled;
        (onlyCancelled && !isCancelled ? queue_ : at(move.thread).drained)
            .push_back(std::move(name));
    }
    return done;
}

Outcome Kernel::endWait(engine::Move move) {
    Thread& self = at(move.thread);
    if (move.option != engine::expire) {
        self.isInterrupted = self.isInterrupted && move.option != fails;
        return move.option == fails ? Outcome::interrupted : Outcome::ok;
    }
    now_ += *self.stop->timeout;
    // A port that polls its clock must see the keep-alive run out, and a thread can always be late.
    if (scenario_.timeouts && isPolling(move.thread) && ++self.polls % 2 == 0) {
        now_ += anHour;
    }
    return Outcome::timedOut;
}

std::string Kernel::replyTo(Outcome outcome) const {
    if (outcome == Outcome::timedOut) {
        return fmt::format(R"(,"error":"timeout","now":{})", now_);
    }
    return outcome == Outcome::interrupted ? R"(,"error":"interrupted")" : "";
}

void Kernel::acquire(const Object& lock, bool shared) {
    Lock& state = locks_[lock.id];
    state.isHeld = !shared;
    state.readers += shared ? 1 : 0;
}

void Kernel::release(const Object& lock, bool shared) {
    Lock& state = locks_[lock.id];
    if (shared ? state.readers == 0 : !state.isHeld) {
        throw ImpossibleStop("releases the lock " + model::quote(lock.name) +
                             ", which nobody holds");
    }
    state.isHeld = false;
    state.readers -= shared ? 1 : 0;
}

void Kernel::performOnLock(engine::Move move, Done& done) {
    const Stop& stop = *stopOf(move.thread);
    if (stop.op == Op::wait) {
        performWait(move, done);
    } else if (stop.op == Op::unlock) {
        release(stop.object, stop.isShared);
    } else if (stop.op == Op::lock || stop.op == Op::tryLock) {
        const bool succeeds = isFree(stop.object, stop.isShared);
        if (succeeds) {
            acquire(stop.object, stop.isShared);
        }
        done.event.outcome = outcomeIf(succeeds);
        done.reply = stop.op == Op::tryLock ? withValue(succeeds) : "";
    } else {
        int option = 0;
        for (const int waiter : choicesOf(move.thread)) {
            if (stop.op == Op::notifyAll || option++ == move.option) {
                at(waiter).stage = Stage::woken;
                at(waiter).wokenBy = Outcome::ok;
            }
        }
    }
}

// A wait that has timed out has still to take the lock, and others may come first.
void Kernel::performWait(engine::Move move, Done& done) {
    Thread& self = at(move.thread);
    const Stop& stop = *self.stop;
    done.reply.reset();
    if (self.stage == Stage::arrived) {
        release(stop.lock, stop.isShared);
        self.stage = Stage::waiting;
        done.event = {move.thread, Op::unlock, stop.lock.field};
    } else if (self.stage == Stage::waiting) {
        self.stage = Stage::woken;
        self.wokenBy = done.event.outcome = endWait(move);
    } else {
        acquire(stop.lock, stop.isShared);
        done.event = {move.thread, Op::lock, stop.lock.field};
        done.reply = replyTo(self.wokenBy);
    }
}

void Kernel::performOnThread(engine::Move move, Done& done) {
    static const Stop launch{.op = Op::launch};
    const Stop& stop = *stopOf(move.thread);
    judging::Event& event = done.event;
    const bool succeeds = move.option != fails;
    switch (stop.op) {
        case Op::newThread:
            faultsLeft_.threadFactory -= succeeds ? 0 : 1;
            event.outcome = outcomeIf(succeeds);
            event.peer = succeeds ? threadCount() : none;
            done.reply = succeeds ? withValue(event.peer) : withValue("null");
            threads_.resize(threads_.size() + (succeeds ? 1 : 0));
            return;
        case Op::start:
            if (std::exchange(at(stop.thread).isStarted, succeeds)) {
                throw ImpossibleStop(fmt::format("starts thread {} twice", stop.thread));
            }
            faultsLeft_.threadStart -= succeeds ? 0 : 1;
            arrive(stop.thread, succeeds ? &launch : nullptr);
            event.outcome = outcomeIf(succeeds);
            done.reply = withValue(succeeds);
            return;
        case Op::interrupt:
            at(stop.thread).isInterrupted = true;
            return;
        case Op::pick:
            event.peer = stop.among[static_cast<std::size_t>(move.option)];
            done.reply = withValue(event.peer);
            return;
        default:
            bool& flag = at(stop.op == Op::interrupted ? move.thread : stop.thread).isInterrupted;
            event.value = flag ? 1 : 0;
            done.reply = withValue(flag);
            flag = flag && stop.op != Op::interrupted;
    }
}

void Kernel::performOnQueue(engine::Move move, Done& done) {
    const Stop& stop = *stopOf(move.thread);
    judging::Event& event = done.event;
    if (stop.op == Op::offer) {
        performOffer(move, done);
    } else if (stop.op == Op::take) {
        performTake(move, done);
    } else if (stop.op == Op::remove && std::erase(at(move.thread).drained, stop.task) > 0) {
        event.op = Op::list;
        done.reply = withValue(true);
    } else if (stop.op == Op::remove || stop.op == Op::poll) {
        const auto found =
            stop.op == Op::poll ? queue_.begin() : std::ranges::find(queue_, stop.task);
        const bool succeeds = found != queue_.end();
        event.outcome = outcomeIf(succeeds);
        event.task = taskNamed(succeeds ? *found : stop.task);
        const std::string task = succeeds ? model::jsonString(*found) : "null";
        done.reply = stop.op == Op::poll ? withValue(task) : withValue(succeeds);
        queue_.erase(found, found + (succeeds ? 1 : 0));
    } else if (stop.op == Op::isEmpty) {
        event.value = queue_.empty() ? 1 : 0;
        done.reply = withValue(queue_.empty());
    } else if (stop.op == Op::size) {
        event.value = std::ssize(queue_);
        done.reply = withValue(queue_.size());
    } else {
        std::vector<std::string> tasks;
        std::ranges::transform(queue_, std::back_inserter(tasks), model::jsonString);
        done.reply = withValue(fmt::format("[{}]", fmt::join(tasks, ",")));
        queue_.resize(stop.op == Op::drain ? 0 : queue_.size());
    }
}

void Kernel::performOffer(engine::Move move, Done& done) {
    const std::string& task = stopOf(move.thread)->task;
    const std::vector<int> receivers = choicesOf(move.thread);
    const model::PoolSettings& pool = scenario_.pool;
    const bool hasRoom = !isHandOff() && (pool.queue == model::QueueKind::unbounded ||
                                          std::ssize(queue_) < pool.capacity);
    if (hasRoom) {
        queue_.push_back(task);
    } else if (!receivers.empty()) {
        done.event.peer = receivers[static_cast<std::size_t>(move.option)];
        at(done.event.peer).handed = task;
    }
    done.event.task = taskNamed(task);
    done.event.outcome = outcomeIf(hasRoom || !receivers.empty());
    done.reply = withValue(done.event.outcome == Outcome::ok);
}

void Kernel::performTake(engine::Move move, Done& done) {
    Thread& self = at(move.thread);
    judging::Event& event = done.event;
    event.timed = self.stop->timeout.has_value();
    if (isHandOff() && self.stage == Stage::arrived) {
        self.stage = Stage::waiting;
        event.op = Op::awaitHandoff;
        done.reply.reset();
        return;
    }
    event.op = isHandOff() ? Op::receive : Op::take;
    event.outcome = endWait(move);
    if (event.outcome != Outcome::ok) {
        done.reply = replyTo(event.outcome);
        return;
    }
    if (!self.handed) {
        self.handed = queue_.front();
        queue_.pop_front();
    }
    event.task = taskNamed(*self.handed);
    done.reply = withValue(model::jsonString(*self.handed));
    self.handed.reset();
}

void Kernel::performHook(engine::Move move, Done& done) {
    const Stop& stop = *stopOf(move.thread);
    done.event.task = stop.op == Op::beforeExecute ? taskNamed(stop.task) : none;
    if (move.option == fails) {
        --(faultsLeft_.*faultsOfHook(stop.op));
        done.event.outcome = Outcome::failed;
        done.reply = withValue(false);
    }
}

void Kernel::performInTask(engine::Move move, Done& done) {
    Thread& self = at(move.thread);
    const int task = done.event.task = taskNamed(self.stop->task);
    if (self.stop->op == Op::end) {
        self.isInterrupted = self.isInterrupted && !blocks(self.stop->task);
        done.event.outcome = outcomeIf(scenario_.tasks[static_cast<std::size_t>(task)].behaviour !=
                                       model::TaskBehaviour::throws);
    }
}

}  // namespace tpe::stepping
