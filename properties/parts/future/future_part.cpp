// How the operations and fields of our FutureTask stand for the model's.

#include "properties/parts/future/future_part.hpp"

#include <fmt/format.h>

#include <bit>

#include "model/future/describe.hpp"
#include "properties/parts/future/future_threads.hpp"
#include "properties/parts/program.hpp"
#include "threads/thread_record.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {

struct FutureFields {
    static const auto& state(const FutureCore& future) { return future.phase_; }
    static const auto& runner(const FutureCore& future) { return future.runner_; }
    static const auto& hasWaiters(const FutureCore& future) { return future.hasWaiters_; }
    static const auto& waitersLock(const FutureCore& future) { return future.waitersLock_; }

    static int waiterCount(const FutureCore& future) {
        int count = 0;
        for (const Waiter* at = future.waiters_.first(); at != nullptr;
             at = WaiterList::next(*at)) {
            ++count;
        }
        return count;
    }
};

}  // namespace detail
}  // namespace on_sim

namespace parts {
namespace {

using detail::FutureFields;
using model::future::Touch;

class FutureProgram final : public Program {
public:
    FutureProgram(const model::future::FutureModel& model, detail::World& world)
        : scenario_(model.scenario()), world_(world), threads_(model, world) {}

    // The state and the runner are the model's alone. Flags and waiters are also touched in the
    // rest of an action, and mismatch() sees what that has done.
    [[nodiscard]] bool isVisible(int simulated, model::part::Bytes packed) const override {
        const std::optional<int> thread = threads_.numberOf(simulated);
        if (!thread) {
            return false;
        }
        const Request& request = world_.pending(simulated);
        const model::future::ThreadState self = model::part::unpack<State>(packed).thread(*thread);
        // The code may read on, to learn whether it can free the callable.
        const bool isEndingCall = threads_.actor(*thread).call < self.call;
        if (touchesStateOrRunner(request)) {
            return !isEndingCall || request.operation != Operation::load;
        }
        return request.operation == Operation::custom ||
               (!isEndingCall && self.pc != Action::None && standsBefore(*thread, self.pc));
    }

    [[nodiscard]] std::optional<engine::Move> moveFor(
        const model::part::Step& step) const override {
        const auto action = static_cast<Action>(step.action);
        if (!standsBefore(step.thread, action)) {
            return std::nullopt;
        }
        return {{threads_.actor(step.thread).simulated,
                 touchOf(action) == Touch::expire ? engine::expire : engine::proceed}};
    }

    [[nodiscard]] std::string mismatch(const detail::Event& /*event*/, model::part::Bytes from,
                                       const model::part::Step& step) const override {
        const auto state = model::part::unpack<State>(step.next);
        std::string difference;
        for (int future = 0; future < scenario_.futureCount() && difference.empty(); ++future) {
            difference = differenceInFuture(future, state.future(future));
        }
        for (int thread = 0; thread < scenario_.threadCount() && difference.empty(); ++thread) {
            difference = differenceInThread(thread, state.thread(thread));
        }
        const model::future::ThreadState& mover = state.thread(step.thread);
        const bool hasEndedCall =
            mover.call != model::part::unpack<State>(from).thread(step.thread).call;
        if (difference.empty() && hasEndedCall) {
            difference = differenceInReply(threads_.actor(step.thread).reply, mover.reply);
        }
        return difference;
    }

    void beginTeardown() override { threads_.beginTeardown(); }

private:
    using Action = model::future::Action;
    using Operation = detail::platform::Operation;
    using Request = detail::platform::Request;
    using State = model::future::State;

    [[nodiscard]] const auto& flagOf(int thread) const {
        return detail::ThreadRecord::of(threads_.actor(thread).thread).interruptFlag;
    }

    [[nodiscard]] bool touchesStateOrRunner(const Request& request) const {
        for (int future = 0; future < scenario_.futureCount(); ++future) {
            const detail::FutureCore& core = threads_.core(future);
            if (request.object == &FutureFields::state(core) ||
                request.object == &FutureFields::runner(core)) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool touchesAFlag(const Request& request) const {
        for (int thread = 0; thread < scenario_.threadCount(); ++thread) {
            if (request.object == &flagOf(thread)) {
                return true;
            }
        }
        return false;
    }

    // Whether the thread's next operation is the one that the action begins with.
    [[nodiscard]] bool standsBefore(int thread, Action action) const {
        const FutureThreads::Actor& actor = threads_.actor(thread);
        if (actor.simulated == engine::noThread || world_.hasEnded(actor.simulated) ||
            actor.call == scenario_.callsOf(thread).size()) {
            return false;
        }
        const Request& request = world_.pending(actor.simulated);
        const detail::FutureCore& core =
            threads_.core(scenario_.callsOf(thread)[actor.call].future);
        const auto is = [&](Operation operation, const auto& field) {
            return request.operation == operation && request.object == &field;
        };
        const auto isStop = [&](std::string_view label) {
            return request.operation == Operation::custom && request.label == label;
        };
        switch (touchOf(action)) {
            case Touch::loadState:
                return is(Operation::load, FutureFields::state(core));
            case Touch::casState:
                return is(Operation::compareExchange, FutureFields::state(core));
            case Touch::storeState:
                return is(Operation::store, FutureFields::state(core));
            case Touch::awaitState:
                return is(Operation::awaitChange, FutureFields::state(core));
            case Touch::loadRunner:
                return is(Operation::load, FutureFields::runner(core));
            case Touch::casRunner:
                return is(Operation::compareExchange, FutureFields::runner(core));
            case Touch::storeRunner:
                return is(Operation::store, FutureFields::runner(core));
            case Touch::loadWaiters:
                return is(Operation::load, FutureFields::hasWaiters(core));
            case Touch::changeWaiters:
                return is(Operation::lock, FutureFields::waitersLock(core));
            case Touch::loadFlag:
                return is(Operation::load, flagOf(thread));
            case Touch::setFlag:
                return touchesAFlag(request);
            case Touch::expire:
                return request.operation == Operation::park;
            case Touch::call:
                return isStop(FutureThreads::endOfCallable);
            case Touch::nextTask:
                return isStop(FutureThreads::nextTask);
            case Touch::interrupt:
                return isStop(FutureThreads::interruptOfClient);
            case Touch::drop:
                return isStop(FutureThreads::dropOfTask);
        }
        return false;
    }

    [[nodiscard]] std::string differenceInFuture(int index,
                                                 const model::future::FutureState& future) const {
        const detail::FutureCore& core = threads_.core(index);
        const std::string& name = scenario_.future(index).name;
        const auto phase = static_cast<model::future::Phase>(FutureFields::state(core).peek());
        if (phase != future.phase) {
            return fmt::format("in the code, the state of {} is {}", name, nameOf(phase));
        }
        const bool hasRunner = FutureFields::runner(core).peek() != nullptr;
        if (hasRunner != (future.runner != model::future::nobody)) {
            return fmt::format("in the code, {} has {} runner", name, hasRunner ? "a" : "no");
        }
        const int waiters = FutureFields::waiterCount(core);
        if (waiters != std::popcount(future.waiters.bits)) {
            return fmt::format("in the code, the number of {}'s waiters is {}", name, waiters);
        }
        return "";
    }

    [[nodiscard]] std::string differenceInThread(int thread,
                                                 const model::future::ThreadState& self) const {
        const std::size_t ended = threads_.actor(thread).call;
        if (ended != self.call) {
            return fmt::format("in the code, {} has ended {} of its calls",
                               scenario_.threadName(thread), ended);
        }
        if ((flagOf(thread).peek() != 0) != self.isInterrupted()) {
            return fmt::format("in the code, {} is {}interrupted", scenario_.threadName(thread),
                               self.isInterrupted() ? "not " : "");
        }
        return "";
    }

    [[nodiscard]] std::string differenceInReply(const model::future::Reply& given,
                                                const model::future::Reply& due) const {
        const bool agree = given.answer == due.answer && given.outcome == due.outcome;
        return agree ? "" : "in the code, the call " + describe(given, scenario_);
    }

    const model::future::FutureScenario& scenario_;
    const detail::World& world_;
    FutureThreads threads_;
};

}  // namespace

Part readFutures(const model::JsonValue& scenario, model::Semantics semantics) {
    const auto model = std::make_shared<const model::future::FutureModel>(
        model::future::futureScenarioFrom(scenario), semantics);
    return {model, [model](detail::World& world) {
                return std::make_unique<FutureProgram>(*model, world);
            }};
}

}  // namespace parts
}  // namespace tpe
