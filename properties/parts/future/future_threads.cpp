#include "properties/parts/future/future_threads.hpp"

#include <algorithm>

#include "tpe/detail/future_access.hpp"
#include "tpe/linked_blocking_queue.hpp"

namespace tpe::parts {
namespace {

using model::future::Answer;
using model::future::FutureCall;
using model::future::Method;
using model::future::Reply;

// An outcome names the thread that has made it: a value is its number, and so is this.
struct FailureOf {
    int thread;
};

template <class IsReady>
void stopAt(std::string_view label, const IsReady& isReady,
            detail::platform::Site site = detail::platform::Site::current()) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): each label is a literal
    const char* const text = label.data();
    detail::platform::reach(
        {.operation = detail::platform::Operation::custom, .site = site, .label = text},
        [&] { return engine::optionIf(isReady()); });
}

void stopAt(std::string_view label,
            detail::platform::Site site = detail::platform::Site::current()) {
    stopAt(
        label, [] { return true; }, site);
}

Reply replyWith(bool isYes) {
    return {isYes ? Answer::yes : Answer::no};
}

Reply replyWith(const ExecutionException& failure) {
    try {
        std::rethrow_exception(failure.getCause());
    } catch (const FailureOf& cause) {
        return {Answer::failure, static_cast<std::int8_t>(cause.thread)};
    }
}

Reply replyOfGet(const FutureTask<int>& future, bool isTimed) {
    try {
        const int value = isTimed ? future.get(std::chrono::hours(1)) : future.get();
        return {Answer::value, static_cast<std::int8_t>(value)};
    } catch (const ExecutionException& failure) {
        return replyWith(failure);
    } catch (const CancellationException&) {
        return {Answer::cancellation};
    } catch (const TimeoutException&) {
        return {Answer::timeOut};
    } catch (const InterruptedException&) {
        return {Answer::interruption};
    }
}

}  // namespace

FutureThreads::FutureThreads(const model::future::FutureModel& model, detail::World& world)
    : scenario_(model.scenario()),
      semantics_(model.semantics()),
      world_(world),
      actors_(scenario_.threads.size()) {
    for (const model::TaskSpec& spec : scenario_.futures) {
        const FutureTask<int>& future =
            futures_.emplace_back([this, &spec] { return callCallable(spec.behaviour); });
        if (semantics_ == model::Semantics::jdk) {
            detail::FutureAccess::shared(future)->followJdk();
        }
        lastTasks_.push_back(future);
    }
    for (int client = 0; client < scenario_.clientCount(); ++client) {
        world.spawn([this, client] { runClient(client); });
    }
    if (scenario_.hasWorker) {
        world.spawn([this] { startWorker(); });
    }
}

void FutureThreads::beginTeardown() {
    isTearingDown_ = true;
    world_.spawn([this] {
        for (const FutureTask<int>& future : futures_) {
            future.cancel(false);
        }
        if (pool_) {
            pool_->close();
        }
    });
}

std::optional<int> FutureThreads::numberOf(int simulated) const {
    const auto found = std::ranges::find(actors_, simulated, &Actor::simulated);
    return found == actors_.end() ? std::nullopt : std::optional<int>(found - actors_.begin());
}

const detail::FutureCore& FutureThreads::core(int future) const {
    return *detail::FutureAccess::shared(futures_[static_cast<std::size_t>(future)]);
}

FutureThreads::Actor& FutureThreads::enlist(int thread) {
    Actor& self = actors_[static_cast<std::size_t>(thread)];
    self.thread = Thread::currentThread();
    self.simulated = world_.runningThread();
    return self;
}

void FutureThreads::runClient(int client) {
    Actor& self = enlist(client);
    for (const FutureCall& call : scenario_.callsOf(client)) {
        if (isTearingDown_) {
            return;
        }
        self.reply = make(call, client);
        ++self.call;
    }
}

void FutureThreads::startWorker() {
    const int worker = scenario_.clientCount();
    const auto before = [this, worker](Thread& /*thread*/, Task& /*task*/) { enlist(worker); };
    const auto after = [this](Task& /*task*/, const std::exception_ptr& /*failure*/) {
        stopAt(nextTask);
        ++actors_.back().call;
    };
    const bool isJdk = semantics_ == model::Semantics::jdk;
    pool_.emplace(1, 1, Duration::zero(), std::make_shared<LinkedBlockingQueue<Task>>(),
                  PoolOptions{.beforeExecute = before,
                              .afterExecute = after,
                              .semantics = isJdk ? Semantics::jdk : Semantics::repaired});
    for (const FutureCall& call : scenario_.callsOf(worker)) {
        pool_->execute(futures_[static_cast<std::size_t>(call.future)]);
    }
}

Reply FutureThreads::make(const FutureCall& call, int client) {
    const FutureTask<int>& future = futures_[static_cast<std::size_t>(call.future)];
    switch (call.method) {
        case Method::execute:
        case Method::work:
            static_cast<Task>(future).run();
            break;
        case Method::run:
            future.run();
            break;
        case Method::runAndReset:
            return replyWith(future.runAndReset());
        case Method::set:
            future.set(client);
            break;
        case Method::setException:
            future.setException(std::make_exception_ptr(FailureOf{client}));
            break;
        case Method::cancel:
            return replyWith(future.cancel(call.mayInterrupt));
        case Method::get:
            return replyOfGet(future, call.isTimed);
        case Method::isDone:
            return replyWith(future.isDone());
        case Method::interrupt:
            stopAt(interruptOfClient);
            actor(call.client).thread.interrupt();
            break;
        case Method::drop:
            stopAt(dropOfTask);
            lastTasks_[static_cast<std::size_t>(call.future)] = Task();
            break;
    }
    return {};
}

int FutureThreads::callCallable(model::TaskBehaviour behaviour) const {
    const bool blocks = behaviour == model::TaskBehaviour::blocks;
    const auto& flag = detail::Sleeper::current().interruptFlag;
    stopAt(endOfCallable, [&] { return !blocks || flag.peek() != 0 || isTearingDown_; });
    if (blocks) {
        Thread::interrupted();
    }
    const int thread = numberOf(world_.runningThread()).value();
    if (behaviour != model::TaskBehaviour::returns) {
        throw FailureOf{thread};
    }
    return thread;
}

}  // namespace tpe::parts
