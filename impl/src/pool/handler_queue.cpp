#include "tpe/detail/handler_queue.hpp"

#include <utility>

#include "pool/pool.hpp"
#include "threads/thread_record.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/thread_pool_executor.hpp"
#include "tpe/unconfigurable_executor_service.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void Pool::executeOrDrop(Task command) {
    executeUnlessRefused(command);
}

bool Pool::executeOrWait(Task& command) {
    return executeWhenThereIsRoom(command, Duration::max()) == Admission::accepted;
}

Task Pool::pollTaskOrHandler() {
    std::optional<Task> task = workQueue->poll();
    return task ? std::move(*task) : handlerQueue_->extraTurn();
}

std::shared_ptr<HandlerQueue> Pool::handlerQueue(HandlerQueue::MakeContext makeContext) {
    if (!hasHandlerQueue_.load()) {
        const auto made = platform::makeShared<HandlerQueue>(weak_from_this(), makeContext());
        const Locked locked(optionsLock);
        if (!handlerQueue_) {
            handlerQueue_ = made;
            hasHandlerQueue_.store(true);
        }
    }
    return handlerQueue_;
}

// Counts as waiting from its construction until it is run or destroyed.
class HandlerQueue::Turn {
public:
    // Needs the lock held.
    explicit Turn(HandlerQueue& queue) : queue_(queue.shared_from_this()) { ++queue.waitingTurns_; }
    Turn(Turn&&) noexcept = default;
    Turn& operator=(Turn&&) = delete;

    ~Turn() {
        if (queue_) {
            queue_->loseTurn();
        }
    }

    void operator()() {
        if (const std::shared_ptr<HandlerQueue> queue = std::move(queue_)) {
            queue->runTurn();
        }
    }

private:
    std::shared_ptr<HandlerQueue> queue_;
};

std::shared_ptr<HandlerQueue> HandlerQueue::of(Executor& executor, MakeContext makeContext) {
    if (const auto* const wrapper = dynamic_cast<UnconfigurableExecutorService*>(&executor)) {
        return of(wrapper->service(), makeContext);
    }
    const auto* const pool = dynamic_cast<ThreadPoolExecutor*>(&executor);
    if (pool == nullptr) {
        throwBadArgument("pool", "an executor of another kind",
                         "must be a ThreadPoolExecutor, or an unconfigurable wrapper of one");
    }
    return poolOf(*pool).handlerQueue(makeContext);
}

HandlerQueue::HandlerQueue(std::weak_ptr<Pool> pool, std::unique_ptr<Context> context)
    : pool_(std::move(pool)), context_(std::move(context)) {}

bool HandlerQueue::isOnThreadOfPool() const {
    const std::weak_ptr<const void>& employer = ThreadRecord::current().employer;
    return !employer.owner_before(pool_) && !pool_.owner_before(employer);
}

void HandlerQueue::post(Task handler) {
    const std::shared_ptr<Pool> pool = pool_.lock();
    // After an orderly shutdown, work that was accepted may still go on to its next step.
    const bool isWelcome =
        !isStopped_.load() && ((pool && !pool->isShutdown()) || isOnThreadOfPool());
    Task turn;
    if (isWelcome) {
        const Locked locked(lock_);
        if (!isClosed_) {
            handlers_.push_back(std::move(handler));
            turn = Turn(*this);
        }
    }
    if (!turn) {
        discard(std::move(handler));  // NOLINT(bugprone-use-after-move): it was not queued
    } else if (pool) {
        if (const auto failure = failureOf([&] { pool->executeOrDrop(std::move(turn)); })) {
            pool->handleUncaught(failure);
        }
    }
}

// Even a handler that has a turn: that may be the feeder's, which is about to be refused.
Task HandlerQueue::extraTurn() {
    const Locked locked(lock_);
    return handlers_.empty() || isStopped_.load() ? Task() : Task(Turn(*this));
}

void HandlerQueue::runTurn() {
    Task handler;
    {
        const Locked locked(lock_);
        --waitingTurns_;
        handler = takeOldest();
    }
    const std::shared_ptr<Pool> pool = pool_.lock();
    while (handler) {
        runHandler(std::exchange(handler, {}));
        const bool takesNoTurns = !pool || pool->isShutdown();
        const Locked locked(lock_);
        // While the feeder can get them turns, they queue up like any other task.
        if (hasSurplus() && (takesNoTurns || !isFeeding_) && !isStopped_.load()) {
            handler = takeOldest();
        }
    }
}

void HandlerQueue::loseTurn() noexcept {
    const std::shared_ptr<Pool> pool = pool_.lock();
    const bool isRunning = pool && !pool->isShutdown();
    {
        const Locked locked(lock_);
        --waitingTurns_;
        if (isRunning && hasSurplus() && !isFeeding_) {
            startFeeder();
        }
    }
    while (isStopped_.load()) {
        Task handler;
        {
            const Locked locked(lock_);
            if (!hasSurplus()) {
                return;
            }
            handler = takeOldest();
        }
        discard(std::move(handler));
    }
}

// An exception must not end the turn, on which other handlers may depend.
void HandlerQueue::runHandler(Task handler) const {
    if (const std::exception_ptr failure = failureOf([&] { handler.run(); })) {
        const std::shared_ptr<Pool> pool = pool_.lock();
        pool ? pool->handleUncaught(failure) : reportUncaught(failure);
    }
}

// The handler may be the last owner of the pool's handle, and this the context's own thread.
void HandlerQueue::discard(Task handler) const {
    if (const std::shared_ptr<Pool> pool = pool_.lock()) {
        pool->countDiscardedTask();
    }
    ThreadRecord& thread = ThreadRecord::current();
    const bool wasDiscarding = std::exchange(thread.isDiscardingHandler, true);
    handler = {};
    thread.isDiscardingHandler = wasDiscarding;
}

// Needs the lock held. If no thread can start, the next post() tries again.
void HandlerQueue::startFeeder() noexcept {
    failureOf([this] {
        Thread feeder(
            [self = shared_from_this(), previous = feeder_]() mutable {
                if (previous) {
                    ThreadRecord::of(std::exchange(previous, {})).reap();
                }
                self->feed();
            },
            "tpe-asio-feeder");
        feeder.start();
        feeder_ = feeder;
        isFeeding_ = true;
    });
}

void HandlerQueue::feed() {
    const std::shared_ptr<Pool> pool = pool_.lock();
    for (bool isAccepted = pool != nullptr;;) {
        Task turn;
        {
            const Locked locked(lock_);
            isFeeding_ = isAccepted && hasSurplus();
            if (!isFeeding_) {
                return;
            }
            turn = Turn(*this);
        }
        isAccepted = false;
        if (const auto failure = failureOf([&] { isAccepted = pool->executeOrWait(turn); })) {
            pool->handleUncaught(failure);
        }
    }
}

void HandlerQueue::close() {
    if (ThreadRecord::current().isDiscardingHandler) {
        closeInBackground();
    } else if (!isClosing_.exchange(true)) {
        finish();
    }
}

void HandlerQueue::closeInBackground() noexcept {
    if (isClosing_.exchange(true)) {
        return;
    }
    if (failureOf([this] { Thread([self = shared_from_this()] { self->finish(); }).start(); })) {
        finish();
    }
}

// As in repair R5, the closing thread stands in for the workers, which are gone.
void HandlerQueue::finish() {
    ThreadRecord& thread = ThreadRecord::current();
    const Finally resign(
        [&, employer = std::exchange(thread.employer, pool_)] { thread.employer = employer; });
    Thread feeder;
    for (;;) {
        Task handler;
        {
            const Locked locked(lock_);
            isClosed_ = handlers_.empty();
            if (isClosed_) {
                feeder = std::exchange(feeder_, {});
                break;
            }
            handler = takeOldest();
        }
        isStopped_.load() ? discard(std::move(handler)) : runHandler(std::move(handler));
    }
    thread.employer.reset();
    if (feeder) {
        ThreadRecord::of(feeder).reap();
    }
    context_->destroyHandlers();
}

Task HandlerQueue::takeOldest() {
    if (handlers_.empty()) {
        return {};
    }
    Task oldest = std::move(handlers_.front());
    handlers_.pop_front();
    return oldest;
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
