#include "properties/parts/timers/timers_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "impl/sim/describe.hpp"
#include "model/pool/describe.hpp"
#include "model/timers/describe.hpp"
#include "properties/parts/timers/timers_part.hpp"
#include "properties/pool/judge/mapping.hpp"
#include "properties/pool/refinement/pool_access.hpp"

namespace tpe::parts::timers {
namespace {

using detail::platform::Operation;
using model::timers::Touch;

const void* addressOf(model::timers::Policy policy, const detail::ScheduledPool& pool) {
    switch (policy) {
        case model::timers::Policy::continuePeriodic:
            return &pool.continueExistingPeriodicTasksAfterShutdown;
        case model::timers::Policy::executeDelayed:
            return &pool.executeExistingDelayedTasksAfterShutdown;
        default:
            return &pool.removeOnCancel;
    }
}

bool picksAWorker(const model::timers::Step& step) {
    return step.inherited == model::Action::InterruptIdleCheckFlag ||
           step.inherited == model::Action::InterruptAllCheckStarted;
}

model::timers::FutureState futureStateOf(const detail::FutureCore* future) {
    using Modelled = model::timers::FutureState;
    switch (future != nullptr ? future->state() : FutureState::running) {
        case FutureState::running:
            return Modelled::pending;
        case FutureState::success:
            return Modelled::succeeded;
        case FutureState::failed:
            return Modelled::failed;
        default:
            return Modelled::cancelled;
    }
}

std::string placeInQueue(std::optional<std::chrono::nanoseconds> time) {
    return time ? fmt::format("queued for {}",
                              std::chrono::duration<double>(*time) / SchedulerCode::tick)
                : "not queued";
}

}  // namespace

Part readTimers(const model::JsonValue& scenario, model::Semantics semantics) {
    const auto packed = std::make_shared<const model::timers::PackedModel>(
        model::timers::scenarioFrom(scenario), semantics);
    return {packed, [packed](detail::World& world) {
                return std::make_unique<TimersProgram>(packed->unpacked(), world);
            }};
}

TimersProgram::TimersProgram(const model::timers::Model& model, detail::World& world)
    : model_(model),
      world_(world),
      code_(model, world),
      taken_{.next = model.initialState()},
      steps_(model.successors(taken_.next)) {}

void TimersProgram::follow(const model::part::Step& step) {
    before_ = taken_.next.pool;
    taken_ = steps_.at(static_cast<std::size_t>(step.choice));
    steps_ = model_.successors(taken_.next);
    if (taken_.inherited == model::Action::AddWorkerNewThread) {
        numberInSlot_[taken_.access.slot] = code_.nextNumber();
    }
    code_.environment().events.clear();
}

void TimersProgram::observe(const detail::Event& event) {
    code_.workers().observe(event);
}

int TimersProgram::numberOf(int modelThread) const {
    if (modelThread == model::timers::clockThread) {
        return model_.pool().clientCount();
    }
    const int slot = model_.pool().slotOfThread(modelThread);
    return slot < 0 ? modelThread : numberInSlot_[slot];
}

const TimersProgram::Step* TimersProgram::nextStepOf(int thread) const {
    const int number = code_.workers().numberOf(thread);
    const auto found = std::ranges::find_if(
        steps_, [&](const Step& step) { return numberOf(step.thread) == number; });
    return found != steps_.end() ? &*found : nullptr;
}

bool TimersProgram::isVisible(int thread, model::part::Bytes /*state*/) const {
    const Request& request = world_.pending(thread);
    if (request.operation == Operation::custom || request.operation == Operation::pickNext) {
        return true;
    }
    const auto access =
        refinement::poolAccessOf(thread, request, code_.pool().fields(), code_.workers());
    if (access && request.operation != Operation::load) {
        return true;
    }
    const Step* const step = nextStepOf(thread);
    if (step == nullptr || !access) {
        return step != nullptr && begins(*step, request);
    }
    // Thread::interrupted() reads the flag, and writes it only if it is set.
    if (step->inherited == model::Action::RunWorkerClearFlag) {
        return access->op == judging::Op::isInterrupted &&
               !taken_.next.pool.interrupted.contains(step->access.slot);
    }
    return step->touch == Touch::pool && !picksAWorker(*step) &&
           judging::kindOf(*access) == step->access.kind;
}

// For what the pool has no word for. An operation of a future begins with its first access.
bool TimersProgram::begins(const Step& step, const Request& request) const {
    switch (step.touch) {
        case Touch::tick:
            return request.operation == Operation::custom;
        case Touch::readClock:
            return request.operation == Operation::readClock;
        case Touch::loadPolicy:
        case Touch::storePolicy:
            return request.object == addressOf(step.policy, code_.pool()) &&
                   (request.operation == Operation::load) == (step.touch == Touch::loadPolicy);
        case Touch::future:
            return touchesAFuture(request) ||
                   (request.operation == Operation::custom && code_.environment().events.empty());
        default:
            return picksAWorker(step) && request.operation == Operation::pickNext;
    }
}

bool TimersProgram::touchesAFuture(const Request& request) const {
    const std::less<const void*> isBelow;
    for (int timer = 0; timer < model_.timerCount(); ++timer) {
        const auto* const core = reinterpret_cast<const std::byte*>(code_.timer(timer).core);
        if (core != nullptr && !isBelow(request.object, core) &&
            isBelow(request.object, core + sizeof(detail::FutureCore))) {
            return true;
        }
    }
    return false;
}

engine::Options TimersProgram::allowed(int thread, engine::Options options) const {
    const model::State& pool = taken_.next.pool;
    const int number = code_.workers().numberOf(thread);
    for (const int slot : pool.slotsInUse) {
        // The code would try its own lock, fail, and wait.
        if (numberInSlot_[slot] == number &&
            pool.threads[model_.pool().threadOfSlot(slot)].pc == model::Action::RunWorkerLock &&
            pool.workerLock[slot] != model::WorkerLock::unlocked &&
            world_.pending(thread).operation == Operation::compareExchange) {
            return 0;
        }
    }
    const bool mayTimeOut = std::ranges::any_of(steps_, [&](const Step& step) {
        return step.access.outcome == model::Outcome::timedOut && numberOf(step.thread) == number;
    });
    return options & ~engine::optionIf(!mayTimeOut, engine::expire);
}

std::optional<engine::Move> TimersProgram::moveFor(const model::part::Step& packed) const {
    const Step& step = steps_.at(static_cast<std::size_t>(packed.choice));
    const refinement::WorkerHistory& workers = code_.workers();
    const int thread = workers.threadNumbered(numberOf(step.thread));
    if (thread == engine::noThread || world_.hasEnded(thread)) {
        return std::nullopt;
    }
    if (picksAWorker(step)) {
        const auto& set = code_.pool().fields().workers;
        const auto picked = std::ranges::find_if(set, [&](const auto& worker) {
            return workers.numberOf(*worker) == numberInSlot_[step.access.slot];
        });
        return {{thread, static_cast<int>(picked - set.begin())}};
    }
    switch (step.access.outcome) {
        case model::Outcome::timedOut:
            return {{thread, engine::expire}};
        case model::Outcome::interrupted:
            return {{thread, refinement::interruptedOption}};
        default:
            return {{thread, detail::platform::proceed}};
    }
}

std::string TimersProgram::mismatch(const detail::Event& event, model::part::Bytes /*from*/,
                                    const model::part::Step& /*step*/) const {
    if (!isAccessTaken(event)) {
        return fmt::format("the code takes another step than the model\n  The code:  {}",
                           detail::describe(event.request));
    }
    return differenceInState();
}

bool TimersProgram::isAccessTaken(const detail::Event& event) const {
    if (taken_.touch != Touch::pool || picksAWorker(taken_)) {
        return begins(taken_, event.request);
    }
    const std::vector<judging::Event>& reported = code_.environment().events;
    const std::optional<judging::Event> access =
        reported.empty() ? refinement::poolAccessOf(event, code_.pool().fields(), code_.workers())
                         : reported.front();
    const auto kind = access ? judging::kindOf(*access) : std::nullopt;
    return kind && judging::isAccessOf(*access, *kind, before_, taken_.inPool()) &&
           (access->peer == model::none || access->peer == numberInSlot_[taken_.access.slot]);
}

std::string TimersProgram::differenceInState() const {
    const model::timers::State& state = taken_.next;
    const detail::ScheduledPool& pool = code_.pool();
    for (int client = 0; client < model_.pool().clientCount(); ++client) {
        if (code_.callsMadeBy(client) != state.pool.threads[client].call) {
            return fmt::format("client{} has ended {} calls in the code, and {} in the model",
                               client, code_.callsMadeBy(client), state.pool.threads[client].call);
        }
    }
    if (state.pool.mainLock == model::none &&
        std::ssize(pool.fields().workers) != state.pool.workers.size()) {
        return fmt::format("the code has {} in `workers`", pool.fields().workers.size());
    }
    const model::timers::Policies policies{
        {{pool.continueExistingPeriodicTasksAfterShutdown.peek(),
          pool.executeExistingDelayedTasksAfterShutdown.peek(), pool.removeOnCancel.peek()}}};
    if (policies != state.policies) {
        return "the code has other policies than the model";
    }
    if (world_.time() != state.now * SchedulerCode::tick) {
        return "the code has waited, which has moved its clock";
    }
    for (int timer = 0; timer < model_.timerCount(); ++timer) {
        if (const std::string difference = differenceIn(timer); !difference.empty()) {
            return fmt::format("timer {} is {}", model_.timer(timer).name, difference);
        }
    }
    return "";
}

std::string TimersProgram::differenceIn(int timer) const {
    const model::timers::State& state = taken_.next;
    const SchedulerCode::Timer& seen = code_.timer(timer);
    const auto contrast = [](std::string_view inCode, std::string_view inModel) {
        return fmt::format("{} in the code, and {} in the model", inCode, inModel);
    };
    if (const auto future = futureStateOf(seen.core); future != state.timers[timer].future) {
        return contrast(nameOf(future), nameOf(state.timers[timer].future));
    }

    std::optional<std::chrono::nanoseconds> queuedFor;
    for (const AtomicTimerQueue::Entry& entry : code_.queue().entries()) {
        queuedFor = code_.environment().indexOf(entry.task) == timer ? entry.time : queuedFor;
    }
    std::optional<std::chrono::nanoseconds> modelled;
    if (state.isQueued(timer)) {
        modelled = state.timers[timer].time * SchedulerCode::tick;
    }
    if (queuedFor != modelled) {
        return contrast(placeInQueue(queuedFor), placeInQueue(modelled));
    }

    // A fate shows only once its call has ended.
    const model::Fate fate = seen.isRejected ? model::Fate::rejected
                             : seen.kept     ? model::Fate::returned
                                             : model::Fate::pending;
    if (steps_.empty() && fate != state.pool.fate[timer]) {
        return contrast(nameOf(fate), nameOf(state.pool.fate[timer]));
    }
    return "";
}

}  // namespace tpe::parts::timers
