#pragma once

// invokeAll and invokeAny, after Doug Lea's AbstractExecutorService (JSR-166).

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "tpe/detail/elements.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/executor.hpp"
#include "tpe/executor_completion_service.hpp"
#include "tpe/future.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Returns when every future is done: those that are not by the deadline are cancelled.
void runAll(Executor& executor, const std::vector<Ref<FutureCore>>& futures, Duration timeout,
            Deadline deadline);

template <class Range, class F = ElementOf<Range>, class V = ResultOf<F>>
std::vector<Future<V>> invokeAll(Executor& executor, Range&& tasks, Duration timeout) {
    const Deadline deadline = Deadline::after(timeout);
    std::vector<Ref<FutureCore>> cores;
    std::vector<Future<V>> futures;
    passElements(std::forward<Range>(tasks), [&](F&& task) {
        auto shared = makeRef<FutureCall<V, Held<F>>>(std::in_place, std::move(task));
        cores.push_back(shared);
        futures.emplace_back(std::move(shared));
    });
    runAll(executor, cores, timeout, deadline);
    return futures;
}

// Starts one more task whenever none has ended, so that a quick success spares the rest. Returns
// the first future to succeed.
template <class V, class F>
Future<V> raceToSuccess(Executor& executor, std::vector<F>& tasks, Deadline deadline) {
    ExecutorCompletionService<V> completions(executor);
    std::vector<Future<V>> futures;
    futures.reserve(tasks.size());
    const Finally cancelAll([&] {
        for (const Future<V>& future : futures) {
            // A loser's exception is of no account, and to read its state says so.
            if (!future.cancel(true)) {
                static_cast<void>(future.state());
            }
        }
    });
    Future<V> lastFailed;
    for (std::size_t ended = 0; ended < tasks.size(); ++ended) {
        std::optional<Future<V>> future = completions.poll();
        for (; !future && futures.size() < tasks.size(); future = completions.poll()) {
            futures.push_back(completions.submit(std::move(tasks[futures.size()])));
        }
        if (!future) {
            future = completions.poll(deadline.remaining());
        }
        if (!future) {
            throw TimeoutException();
        }
        if (future->state() == FutureState::success) {
            return *future;
        }
        lastFailed = *future;
    }
    throw ExecutionException(lastFailed.isCancelled()
                                 ? std::make_exception_ptr(CancellationException())
                                 : lastFailed.exceptionNow());
}

template <class Range, class F = ElementOf<Range>, class V = ResultOf<F>>
V invokeAny(Executor& executor, Range&& tasks, Deadline deadline) {
    std::vector<Wrapper<F>> callables;
    passElements(std::forward<Range>(tasks),
                 [&](F&& task) { callables.emplace_back(std::in_place, std::move(task)); });
    if (callables.empty()) {
        throwEmptyArgument("tasks");
    }
    return raceToSuccess<V>(executor, callables, deadline).take();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
