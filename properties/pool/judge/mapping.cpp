#include "properties/pool/judge/mapping.hpp"

#include <fmt/format.h>

#include "impl/trace/text.hpp"
#include "model/pool/describe.hpp"
#include "model/pool/trace.hpp"

namespace tpe::judging {
namespace {

using model::AccessKind;
using model::Outcome;

struct Meaning {
    Op op;
    Field field;
    AccessKind kind;
};

constexpr auto meanings = std::to_array<Meaning>({
    {Op::load, Field::ctl, AccessKind::loadCtl},
    {Op::store, Field::ctl, AccessKind::storeCtl},
    {Op::cas, Field::ctl, AccessKind::casCtl},
    {Op::update, Field::ctl, AccessKind::addCtl},
    {Op::load, Field::core, AccessKind::loadCore},
    {Op::store, Field::core, AccessKind::storeCore},
    {Op::load, Field::max, AccessKind::loadMax},
    {Op::store, Field::max, AccessKind::storeMax},
    {Op::load, Field::coreTimeOut, AccessKind::loadCoreTimeOut},
    {Op::store, Field::coreTimeOut, AccessKind::storeCoreTimeOut},
    {Op::load, Field::keepAlive, AccessKind::loadKeepAlive},
    {Op::store, Field::keepAlive, AccessKind::storeKeepAlive},
    {Op::lock, Field::mainLock, AccessKind::lockMain},
    {Op::unlock, Field::mainLock, AccessKind::unlockMain},
    {Op::cas, Field::workerLock, AccessKind::tryLockWorker},
    {Op::store, Field::workerLock, AccessKind::unlockWorker},
    {Op::load, Field::workerLock, AccessKind::loadWorkerLock},
    {Op::isInterrupted, Field::other, AccessKind::loadInterrupt},
    {Op::interrupt, Field::other, AccessKind::setInterrupt},
    {Op::interrupted, Field::other, AccessKind::clearInterrupt},
    {Op::offer, Field::other, AccessKind::queueOffer},
    {Op::poll, Field::other, AccessKind::queuePoll},
    {Op::isEmpty, Field::other, AccessKind::queueIsEmpty},
    {Op::size, Field::other, AccessKind::queueSize},
    {Op::remove, Field::other, AccessKind::queueRemove},
    {Op::drain, Field::other, AccessKind::queueDrain},
    {Op::take, Field::other, AccessKind::queueTake},
    {Op::awaitHandoff, Field::other, AccessKind::queueWait},
    {Op::receive, Field::other, AccessKind::queueReceive},
    {Op::newThread, Field::other, AccessKind::newThread},
    {Op::start, Field::other, AccessKind::startThread},
    {Op::begin, Field::other, AccessKind::beginTask},
    {Op::end, Field::other, AccessKind::endTask},
    {Op::terminated, Field::other, AccessKind::terminatedHook},
    {Op::refuse, Field::other, AccessKind::policyActs},
    {Op::beforeExecute, Field::other, AccessKind::beforeExecuteHook},
    {Op::afterExecute, Field::other, AccessKind::afterExecuteHook},
    {Op::interruptClose, Field::other, AccessKind::interruptClose},
    {Op::endClose, Field::other, AccessKind::endClose},
});

bool changesNothing(const Event& event) {
    switch (event.op) {
        case Op::load:
        case Op::await:
        case Op::isInterrupted:
        case Op::isEmpty:
        case Op::size:
            return true;
        case Op::interrupted:
            return event.value == 0;
        case Op::cas:
            return event.field == Field::workerLock && event.outcome == Outcome::failed;
        default:
            return false;
    }
}

// A pool locks a worker by trying until it succeeds, and may clear a flag only if it reads true.
bool kindsAgree(const Event& event, AccessKind seen, AccessKind modelled) {
    return seen == modelled ||
           (seen == AccessKind::tryLockWorker && modelled == AccessKind::lockWorker) ||
           (seen == AccessKind::loadInterrupt && modelled == AccessKind::clearInterrupt &&
            event.value == 0);
}

// What the event's value must be, if it has one.
std::optional<std::int64_t> valueOf(const Event& event, const model::State& from,
                                    const model::Step& step) {
    const model::State& next = step.next;
    switch (event.field) {
        case Field::ctl:
            return bitsOf(next.ctl);
        case Field::core:
            return next.core;
        case Field::max:
            return next.max;
        case Field::coreTimeOut:
            return next.allowCoreThreadTimeOut;
        case Field::workerLock:
            return static_cast<int>(next.workerLock[step.access.slot]);
        default:
            break;
    }
    switch (event.op) {
        case Op::isInterrupted:
        case Op::interrupted:
            return from.interrupted.contains(step.access.slot);
        case Op::isEmpty:
            return from.queue.empty();
        case Op::size:
            return from.queue.size();
        case Op::endClose:
            return from.threads[step.thread].wasInterrupted ||
                   from.interruptedClosers.contains(step.thread);
        default:
            return std::nullopt;
    }
}

}  // namespace

std::optional<AccessKind> kindOf(const Event& event) {
    const auto meaning = std::ranges::find_if(meanings, [&](const Meaning& each) {
        return each.op == event.op && each.field == event.field;
    });
    return meaning != meanings.end() ? std::optional(meaning->kind) : std::nullopt;
}

bool isAccessOf(const Event& event, AccessKind kind, const model::State& from,
                const model::Step& step) {
    const model::Access& access = step.access;
    const bool outcomesAgree =
        event.op == Op::refuse
            ? (event.outcome == Outcome::ok) == (step.action == model::Action::DiscardTask)
            : event.outcome == access.outcome;
    return kindsAgree(event, kind, access.kind) && outcomesAgree && event.timed == access.timed &&
           (event.task == none || event.task == access.task) &&
           valueOf(event, from, step).value_or(event.value) == event.value;
}

std::string textOfCtl(std::int64_t ctl) {
    const std::int64_t runState = runStateIn(ctl);
    if (runState < 0 || runState > static_cast<int>(model::RunState::terminated)) {
        return std::to_string(ctl);
    }
    return fmt::format("({}, {})", nameOf(static_cast<model::RunState>(runState)),
                       workerCountIn(ctl));
}

std::optional<std::string> RefinementMapping::follow(const Event& event) {
    lastStep_ = nullptr;
    if (event.op == Op::admit || event.op == Op::dismiss) {
        return followSet(event);
    }
    const std::optional<AccessKind> kind = kindOf(event);
    if (!kind && (event.field == Field::other || changesNothing(event))) {
        return std::nullopt;
    }
    candidates_.clear();
    if (const int thread = modelThreadOf(event.thread); thread != none) {
        model_.appendSuccessors(state_, thread, candidates_);
    }
    for (const model::Step& step : candidates_) {
        if (kind && isStep(event, *kind, step)) {
            return take(step, event);
        }
    }
    if (changesNothing(event)) {
        return std::nullopt;
    }
    return deviation(nameOfThread(event.thread) + " took a step that is none of the model's",
                     describe(event), candidates_);
}

// An event does not always show which slot is meant; where it does, they must agree.
bool RefinementMapping::isStep(const Event& event, AccessKind kind, const model::Step& step) const {
    const bool namesNoSlot = event.peer == none || event.op == Op::newThread;
    return isAccessOf(event, kind, state_, step) &&
           (namesNoSlot || event.peer == threadInSlot(step.access.slot));
}

std::optional<std::string> RefinementMapping::take(const model::Step& step, const Event& event) {
    // Only the lock's holder may look at the set, so it need agree only when the lock is released.
    if (step.access.kind == AccessKind::unlockMain) {
        const auto isInModel = [this](int thread) {
            return slotOf(thread) != none && state_.workers.contains(slotOf(thread));
        };
        if (std::ssize(workers_) != state_.workers.size() ||
            !std::ranges::all_of(workers_, isInModel)) {
            return deviation(
                nameOfThread(event.thread) + " leaves other workers in the set than the model's",
                fmt::format("{}, with {} in `workers`", describe(event), workers_.size()), {step});
        }
    }
    for (const int slot : state_.slotsInUse) {
        threadInSlot_[slot] = step.next.slotsInUse.contains(slot) ? threadInSlot_[slot] : none;
    }
    if (event.op == Op::newThread && event.outcome == Outcome::ok) {
        threadInSlot_[step.access.slot] = event.peer;
    }
    if (step.action == model::Action::RescueReserveSlot && event.outcome == Outcome::ok) {
        threadInSlot_[step.next.threads[step.thread].worker] = event.thread;
    }
    state_ = step.next;
    lastStep_ = &step;
    lastAccess_ = step.access;
    return std::nullopt;
}

std::optional<std::string> RefinementMapping::followSet(const Event& event) {
    std::erase(workers_, event.peer);
    if (event.op == Op::admit) {
        workers_.push_back(event.peer);
    }
    const int thread = modelThreadOf(event.thread);
    if (thread != none && state_.mainLock == thread) {
        return std::nullopt;
    }
    return deviation(
        nameOfThread(event.thread) + " changes `workers` without mainLock", describe(event),
        thread == none ? std::vector<model::Step>() : model_.successors(state_, thread));
}

std::optional<std::string> RefinementMapping::compareAtRest(const History& history) const {
    const std::vector<model::Step> allowed = model_.successors(state_);
    if (!allowed.empty()) {
        return deviation("the code has come to rest, and the model can go on", "nothing", allowed);
    }
    for (int task = 0; task < model_.taskCount(); ++task) {
        // A fate is observed only when the call returns, so it is compared only here.
        const History::Task& seen = history.task(task);
        const bool isGone = seen.isForfeit && seen.fate == model::Fate::pending;
        const bool isLostInBoth = state_.hasLostDrained && seen.fate == model::Fate::pending &&
                                  state_.fate[task] == model::Fate::returned;
        if (const model::Fate fate = isGone ? model::Fate::rejected : seen.fate;
            fate != state_.fate[task] && !isLostInBoth) {
            return deviation(fmt::format("in the code, the fate of task {} is {}",
                                         model_.task(task).name, nameOf(fate)),
                             "nothing", allowed);
        }
    }
    return std::nullopt;
}

model::Action RefinementMapping::nextActionOf(int thread) const {
    const int modelThread = modelThreadOf(thread);
    return modelThread == none ? model::Action::None : state_.threads[modelThread].pc;
}

int RefinementMapping::slotOf(int thread) const {
    const auto& threads = threadInSlot_.values;
    const auto found = std::ranges::find(threads, thread);
    return found != threads.end() ? static_cast<int>(found - threads.begin()) : none;
}

int RefinementMapping::modelThreadOf(int thread) const {
    int acting = thread;
    if (thread >= std::ssize(model_.scenario().threads)) {
        const int slot = slotOf(thread);
        acting = slot == none ? none : model_.threadOfSlot(slot);
    }
    while (acting != none && model_.deputyOf(state_, acting) != none) {
        acting = model_.deputyOf(state_, acting);
    }
    return acting;
}

int RefinementMapping::threadOf(int modelThread) const {
    if (const int runner = model_.runnerOf(state_, modelThread); runner != none) {
        return threadOf(runner);
    }
    const int slot = model_.slotOfThread(modelThread);
    return slot < 0 ? modelThread : threadInSlot(slot);
}

std::string RefinementMapping::nameOfThread(int thread) const {
    const int modelThread = modelThreadOf(thread);
    return modelThread == none ? "a thread that the model lacks" : threadName(model_, modelThread);
}

std::string RefinementMapping::describe(const Event& event) const {
    std::string text(nameOf(event.op));
    if (event.field == Field::workerLock) {
        text += " the lock of";
    } else if (event.field != Field::other) {
        text += fmt::format(" {}", fieldNames.at(static_cast<std::size_t>(event.field)));
    }
    text += event.task == none ? "" : ' ' + model_.task(event.task).name;
    text += event.peer == none || event.op == Op::newThread ? "" : ' ' + nameOfThread(event.peer);
    text += event.timed ? ", timed" : "";
    text += event.outcome == Outcome::ok ? "" : fmt::format(", {}", nameOf(event.outcome));
    if (event.field != Field::other && event.field != Field::mainLock) {
        text += ", leaving " +
                (event.field == Field::ctl ? textOfCtl(event.value) : std::to_string(event.value));
    }
    return text;
}

std::string RefinementMapping::deviation(const std::string& what, const std::string& portsStep,
                                         const std::vector<model::Step>& allowed) const {
    std::string text = fmt::format("{}\n  The code does:  {}", what, portsStep);
    for (const model::Step& step : allowed) {
        const trace::Step traced = traceOf(model_, state_, step);
        text += fmt::format("\n  Java would do:  {} {} ({}): {}", traced.thread, traced.action,
                            nameOf(step.access.kind), traced.effect);
    }
    text += allowed.empty() ? "\n  Java would do:  nothing" : "";
    return text + "\nThe model's state:\n" + textOf(stateOf(model_, state_));
}

}  // namespace tpe::judging
