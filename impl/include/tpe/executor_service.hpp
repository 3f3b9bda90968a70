#pragma once

#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "tpe/detail/batch.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/wrapper.hpp"
#include "tpe/duration.hpp"
#include "tpe/executor.hpp"
#include "tpe/future.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// An executor that gives futures and can be shut down.
class ExecutorService : public Executor {
public:
    // Accepts no more tasks, and lets those that it has run. Does not wait.
    virtual void shutdown() = 0;
    // Also interrupts the running tasks, and returns those that had not started.
    virtual std::vector<Task> shutdownNow() = 0;

    [[nodiscard]] virtual bool isShutdown() const = 0;
    [[nodiscard]] virtual bool isTerminated() const = 0;
    // False if the time ran out. Throws InterruptedException.
    virtual bool awaitTermination(Duration timeout) = 0;

    // Shuts down and waits for termination. An interrupt turns the shutdown into shutdownNow(), and
    // is still set on return.
    virtual void close();

    // Returns a Future of the callable's result.
    template <class F>
    auto submit(F&& task) {
        if constexpr (detail::requireTaskCallable<F>()) {
            using V = detail::ResultOf<F>;
            auto shared = detail::makeRef<detail::FutureCall<V, detail::Held<F>>>(
                std::in_place, std::forward<F>(task));
            submitFuture(*shared);
            return Future<V>(std::move(shared));
        }
    }

    // The future succeeds with `result` once the task has run.
    template <class F, class V>
    Future<V> submit(F&& task, V result) {
        detail::requireTaskCallable<F>();
        return submit(detail::returning(std::forward<F>(task), std::move(result)));
    }

    // The next two take a range of callables. They copy its elements, or move those that cannot be
    // copied. However they return or throw, they cancel each task that has not ended.

    // Runs all tasks, and returns a std::vector of their futures, in order and all done.
    template <class Range>
    auto invokeAll(Range&& tasks, Duration timeout = Duration::max()) {
        if constexpr (detail::requireTaskCallable<detail::ElementOf<Range>>()) {
            return detail::invokeAll(*this, std::forward<Range>(tasks), timeout);
        }
    }

    // Returns the result of a task that succeeded. Throws ExecutionException if none did, or
    // TimeoutException.
    template <class Range>
    auto invokeAny(Range&& tasks, Duration timeout = Duration::max()) {
        if constexpr (detail::requireTaskCallable<detail::ElementOf<Range>>()) {
            return detail::invokeAny(*this, std::forward<Range>(tasks),
                                     detail::Deadline::after(timeout));
        }
    }

private:
    friend class UnconfigurableExecutorService;

    virtual void submitFuture(detail::FutureCore& future);
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
