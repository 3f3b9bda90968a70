#pragma once

#include <concepts>
#include <exception>
#include <memory>
#include <string>
#include <utility>

#include "tpe/detail/awaiter.hpp"
#include "tpe/detail/continuation.hpp"
#include "tpe/detail/future_result.hpp"
#include "tpe/detail/timeout.hpp"
#include "tpe/duration.hpp"
#include "tpe/exceptions.hpp"
#include "tpe/task_id.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

template <class V>
class FutureTask;

// A handle to a task's outcome. Copies share it, any thread may use them, and dropping them neither
// waits nor cancels. Every call on an empty handle throws IllegalStateException.
template <class V>
class Future {
    // Lets tpe::sim say which line waits.
    using Site = detail::platform::Site;

public:
    using State = FutureState;
    using promise_type = detail::Promise<V>;

    Future() = default;
    explicit Future(detail::Ref<detail::FutureResult<V>> shared) : shared_(std::move(shared)) {}

    // Moving a FutureTask here leaves one handle fewer that can complete it.
    template <std::same_as<FutureTask<V>> Runnable>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): it takes that one type
    Future(Runnable&& task) noexcept : shared_(std::move(static_cast<Future&>(task).shared_)) {
        if (shared_) {
            shared_->dropHandle();
        }
    }
    template <std::same_as<FutureTask<V>> Runnable>
    Future& operator=(Runnable&& task) noexcept {
        *this = Future(std::forward<Runnable>(task));
        return *this;
    }

    // Waits for the outcome. Throws ExecutionException, CancellationException, InterruptedException
    // or TimeoutException. The result is copied; one that cannot be is moved out, once.
    V get(Duration timeout = Duration::max(), Site site = Site::current()) const {
        outcome().awaitSuccess(timeout, site);
        return outcome().read();
    }

    // Like get(), but always moves the result out. No other thread may be reading it.
    V take(Duration timeout = Duration::max(), Site site = Site::current()) const {
        outcome().awaitSuccess(timeout, site);
        return outcome().take();
    }

    // False if the future was already done.
    bool cancel(bool mayInterruptIfRunning) const {
        // The copy outlives a `done` action that drops this handle.
        return detail::Ref(shared())->cancel(mayInterruptIfRunning);
    }

    [[nodiscard]] bool isCancelled() const { return outcome().isCancelled(); }
    [[nodiscard]] bool isDone() const { return outcome().isDone(); }
    [[nodiscard]] State state() const { return outcome().state(); }

    // These do not wait, and throw IllegalStateException unless the future ended that way.
    V resultNow() const {
        outcome().require(State::success);
        return outcome().read();
    }
    [[nodiscard]] std::exception_ptr exceptionNow() const { return outcome().exceptionNow(); }

    // The next three return a future of what the callable returns; if that is a future, of its
    // result. The callable runs on the executor, or with none on the thread that ends this future.

    // Passes the result. If there is none, the new future fails with the same cause.
    template <class F>
    auto then(Executor& executor, F&& callable) const {
        return detail::continueWith<detail::OnSuccess>(shared(), &executor,
                                                       std::forward<F>(callable));
    }
    template <class F>
    auto then(F&& callable) const {
        return detail::continueWith<detail::OnSuccess>(shared(), nullptr,
                                                       std::forward<F>(callable));
    }

    // Passes the std::exception_ptr of a failure or a cancel. A result is passed on as it is.
    template <class F>
    auto exceptionally(Executor& executor, F&& callable) const {
        return detail::continueWith<detail::OnFailure>(shared(), &executor,
                                                       std::forward<F>(callable));
    }
    template <class F>
    auto exceptionally(F&& callable) const {
        return detail::continueWith<detail::OnFailure>(shared(), nullptr,
                                                       std::forward<F>(callable));
    }

    // Passes this future, however it ends.
    template <class F>
    auto handle(Executor& executor, F&& callable) const {
        return detail::continueWith<detail::OnEnd>(shared(), &executor, std::forward<F>(callable));
    }
    template <class F>
    auto handle(F&& callable) const {
        return detail::continueWith<detail::OnEnd>(shared(), nullptr, std::forward<F>(callable));
    }

    // A future that ends as this one does. If the time runs out first, this one is cancelled with
    // an interrupt, and that one fails with TimeoutException.
    Future orTimeout(ScheduledExecutorService& scheduler, Duration timeout) const {
        auto limited = detail::makeRef<detail::Limited<V>>();
        limited->limit.start(*limited, *detail::Ref(shared()), scheduler, timeout);
        return Future(std::move(limited));
    }

    // Gives the result as get() does, or throws the cause itself. The coroutine goes on in the
    // thread that ends this future.
    detail::FutureAwaiter<V> operator co_await() const {
        return detail::FutureAwaiter<V>(shared());
    }

    // The id of its task, for ThreadPoolExecutor::remove().
    [[nodiscard]] TaskId id() const { return outcome().id(); }
    [[nodiscard]] std::string toString() const { return outcome().toString(); }

    [[nodiscard]] bool valid() const noexcept { return bool(shared_); }
    // Not defaulted, or clang would need V to be complete.
    friend bool operator==(const Future& left, const Future& right) noexcept {
        return left.shared_ == right.shared_;
    }

protected:
    [[nodiscard]] const detail::Ref<detail::FutureResult<V>>& shared() const {
        if (!shared_) {
            throw IllegalStateException("the future is empty");
        }
        return shared_;
    }
    [[nodiscard]] detail::FutureResult<V>& outcome() const { return *shared(); }

private:
    friend struct detail::FutureAccess;

    detail::Ref<detail::FutureResult<V>> shared_;
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
