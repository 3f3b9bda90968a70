#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "tpe/blocking_queue.hpp"
#include "tpe/detail/completion_list.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/out_of_memory.hpp"
#include "tpe/detail/wrapper.hpp"
#include "tpe/executor.hpp"
#include "tpe/future.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

namespace detail {

// Where a completion service's futures go: to the user's queue if there is one, else to the list.
template <class V>
struct Completions {
    std::shared_ptr<BlockingQueue<Future<V>>> queue;
    CompletionList list;
};

// Java's QueueingFuture. It joins the queue once it is both done and accepted: a rejected task's
// future is cancelled too, but its submit() threw, and nobody expects it.
template <class V>
class QueueingResult : public FutureResult<V> {
public:
    explicit QueueingResult(std::shared_ptr<Completions<V>> completions)
        : completions_(std::move(completions)) {}

    void markAccepted() { arrive(); }

private:
    void done() override { arrive(); }

    void arrive() {
        if (!oneHasArrived_.exchange(true)) {
            return;
        }
        // The queue is let go of, or it and the futures in it would own each other.
        const std::shared_ptr<Completions<V>> completions = std::move(completions_);
        if (completions->queue) {
            retryWhileOutOfMemory([&] { completions->queue->add(Future<V>(refTo(*this))); });
        } else {
            entry_.future = refTo(*this);
            completions->list.add(entry_);
        }
    }

    std::shared_ptr<Completions<V>> completions_;
    CompletionList::Entry entry_;
    platform::Atomic<bool> oneHasArrived_{false};
};

}  // namespace detail

// Submits tasks to an executor, and gives out their futures in the order in which they end, by
// success, failure or cancellation. The executor must outlive the calls of submit(); the tasks may
// outlive this object.
template <class V>
class ExecutorCompletionService {
public:
    explicit ExecutorCompletionService(Executor& executor) : executor_(executor) {}

    // A future that finds `completionQueue` full is not given out.
    ExecutorCompletionService(Executor& executor,
                              std::shared_ptr<BlockingQueue<Future<V>>> completionQueue)
        : executor_(executor) {
        if (!completionQueue) {
            detail::throwEmptyArgument("completionQueue");
        }
        completions_->queue = std::move(completionQueue);
    }

    ExecutorCompletionService(const ExecutorCompletionService&) = delete;
    ExecutorCompletionService& operator=(const ExecutorCompletionService&) = delete;

    template <class F>
    Future<V> submit(F&& task) {
        if constexpr (detail::requireTaskCallable<F>()) {
            static_assert(std::is_void_v<V> || std::is_convertible_v<detail::ResultOf<F>, V>,
                          "tpe: this task's result does not fit the completion service");
            using Call = detail::FutureCall<V, detail::Held<F>, detail::QueueingResult<V>>;
            auto shared = detail::makeRef<Call>(std::in_place, std::forward<F>(task), completions_);
            try {
                executor_.execute(detail::taskToExecute(executor_, *shared));
            } catch (...) {
                // It may be queued all the same, and nobody could get its result or cancel it.
                shared->cancel(false);
                throw;
            }
            shared->markAccepted();
            return Future<V>(std::move(shared));
        } else {
            return {};
        }
    }

    // The future succeeds with `result` once the task has run.
    template <class F, class Result>
    Future<V> submit(F&& task, Result result) {
        detail::requireTaskCallable<F>();
        return submit(detail::returning(std::forward<F>(task), std::move(result)));
    }

    // The next future that is done. The two that wait throw InterruptedException.
    Future<V> take() { return queue() ? queue()->take() : *poll(Duration::max()); }

    std::optional<Future<V>> poll() {
        return queue() ? queue()->poll() : pollList(Duration::zero());
    }

    std::optional<Future<V>> poll(Duration timeout) {
        if (queue()) {
            return queue()->poll(timeout);
        }
        detail::throwIfInterrupted();
        return pollList(timeout);
    }

private:
    [[nodiscard]] BlockingQueue<Future<V>>* queue() const { return completions_->queue.get(); }

    std::optional<Future<V>> pollList(Duration timeout) {
        detail::Ref<detail::FutureCore> next = completions_->list.poll(timeout);
        if (!next) {
            return std::nullopt;
        }
        return Future<V>(std::move(next).as<detail::FutureResult<V>>());
    }

    Executor& executor_;
    std::shared_ptr<detail::Completions<V>> completions_ =
        detail::platform::makeShared<detail::Completions<V>>();
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
