#include "properties/pool/interpreter/interpreter.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "tpe/array_blocking_queue.hpp"
#include "tpe/future_task.hpp"
#include "tpe/linked_blocking_queue.hpp"
#include "tpe/synchronous_queue.hpp"

namespace tpe::interpreter {
namespace {

struct CancelledTask {
    Task body;
    Task future;

    void operator()() { body.run(); }
    [[nodiscard]] detail::FutureRunner* futureRunner() const noexcept {
        return detail::TaskAccess::futureRunnerOf(future);
    }
};

// Does all that the destructor does, and leaves the object to the threads that still use it.
struct Destructor : ThreadPoolExecutor {
    static void runOn(ThreadPoolExecutor& pool) { (pool.*&Destructor::release)(); }
};

}  // namespace

Task asCancelled(Task body) {
    FutureTask<void> future([] {});
    future.cancel(false);
    return CancelledTask{std::move(body), future};
}

std::shared_ptr<BlockingQueue<Task>> queueFor(const model::PoolSettings& settings) {
    switch (settings.queue) {
        case model::QueueKind::handoff:
            return std::make_shared<SynchronousQueue<Task>>();
        case model::QueueKind::bounded:
            // No scenario has more tasks, so a larger array would only cost memory.
            return std::make_shared<ArrayBlockingQueue<Task>>(
                std::min(settings.capacity, model::maxTasks));
        default:
            return std::make_shared<LinkedBlockingQueue<Task>>();
    }
}

RejectedExecutionHandler handlerFor(model::Policy policy) {
    switch (policy) {
        case model::Policy::callerRuns:
            return CallerRunsPolicy{};
        case model::Policy::discard:
            return DiscardPolicy{};
        case model::Policy::discardOldest:
            return DiscardOldestPolicy{};
        default:
            return AbortPolicy{};
    }
}

Interpreter::Interpreter(ThreadPoolExecutor& pool, std::vector<Task> tasks)
    : pool_(pool), initialKeepAlive_(pool.getKeepAliveTime()), unsubmitted_(std::move(tasks)) {
    for (const Task& task : unsubmitted_) {
        ids_.push_back(task.id());
    }
}

CallResult Interpreter::make(const model::Call& call, Duration timeout) {
    try {
        return {Ending::returned, dispatch(call, timeout)};
    } catch (const RejectedExecutionException&) {
        if (call.kind != model::CallKind::execute) {
            throw;
        }
        return {Ending::rejected};
    } catch (const std::invalid_argument&) {
        return {Ending::badArgument};
    } catch (const std::system_error&) {
        return {Ending::threadDidNotStart};
    } catch (const TaskFailure&) {
        return {Ending::taskThrew};
    } catch (const HookFailure&) {
        return {Ending::hookThrew};
    } catch (const InterruptedException&) {
        return {Ending::interrupted};
    }
}

std::vector<int> Interpreter::dispatch(const model::Call& call, Duration timeout) {
    using model::CallKind;
    const auto task = static_cast<std::size_t>(call.task);
    switch (call.kind) {
        case CallKind::execute:
            pool_.execute(std::move(unsubmitted_[task]));
            break;
        case CallKind::remove:
            if (pool_.remove(ids_[task])) {
                return {call.task};
            }
            break;
        case CallKind::shutdown:
            pool_.shutdown();
            break;
        case CallKind::shutdownNow:
            return numbersOf(pool_.shutdownNow());
        case CallKind::awaitTermination:
            pool_.awaitTermination(timeout);
            break;
        case CallKind::setCorePoolSize:
            pool_.setCorePoolSize(call.size);
            break;
        case CallKind::setMaximumPoolSize:
            pool_.setMaximumPoolSize(call.size);
            break;
        case CallKind::allowCoreThreadTimeOut:
            pool_.allowCoreThreadTimeOut(call.allow);
            break;
        case CallKind::prestartCoreThread:
            pool_.prestartCoreThread();
            break;
        case CallKind::setKeepAliveTime:
            pool_.setKeepAliveTime(initialKeepAlive_.nanos() * call.size / model::initialKeepAlive);
            break;
        case CallKind::purge:
            pool_.purge();
            break;
        case CallKind::close:
            pool_.close();
            break;
        case CallKind::destroy:
            Destructor::runOn(pool_);
            break;
        case CallKind::interrupt:
            throw std::logic_error("the interpreter has no threads to interrupt");
    }
    return {};
}

std::vector<int> Interpreter::numbersOf(const std::vector<Task>& tasks) const {
    std::vector<int> numbers;
    for (const Task& task : tasks) {
        const auto id = std::ranges::find(ids_, task.id());
        if (id == ids_.end()) {
            throw std::logic_error("the pool returned a task that it was never given");
        }
        numbers.push_back(static_cast<int>(id - ids_.begin()));
    }
    return numbers;
}

}  // namespace tpe::interpreter
