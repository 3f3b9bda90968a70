#pragma once

#include <exception>
#include <memory>
#include <type_traits>
#include <utility>

#include "tpe/callback.hpp"
#include "tpe/detail/done_action.hpp"
#include "tpe/detail/future_result.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/wrapper.hpp"
#include "tpe/future.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// Java's done(): called once, on the thread that completes or cancels the future.
struct WhenDone {
    Callback<void()> action;
};

namespace detail {

template <class V>
class NotifyingResult : public FutureResult<V> {
public:
    explicit NotifyingResult(WhenDone whenDone) : action_(std::move(whenDone.action)) {}

private:
    void done() override { action_.run(); }

    DoneAction action_;
};

// A handle through which the future can be completed, and which therefore counts itself.
template <class V>
class CountedFuture : public Future<V> {
public:
    explicit CountedFuture(Ref<FutureResult<V>> shared) : Future<V>(std::move(shared)) {
        this->outcome().addHandle();
    }

    CountedFuture(const CountedFuture& other) : Future<V>(other) {
        if (this->valid()) {
            this->outcome().addHandle();
        }
    }
    CountedFuture(CountedFuture&& other) noexcept = default;

    CountedFuture& operator=(CountedFuture other) noexcept {
        std::swap<Future<V>>(*this, other);
        return *this;
    }

    ~CountedFuture() {
        if (this->valid()) {
            this->outcome().dropHandle();
        }
    }
};

}  // namespace detail

// A future that you run yourself, or pass to execute(). Like Future, it is a shared handle.
template <class V>
class FutureTask : public detail::CountedFuture<V> {
    using Base = detail::CountedFuture<V>;

public:
    using MakesOwnTask = void;

    template <detail::TaskCallable F>
        requires(!std::is_same_v<F, FutureTask>)
    explicit FutureTask(F callable)
        : Base(detail::makeRef<detail::FutureCall<V, detail::Held<F>>>(std::in_place,
                                                                       std::move(callable))) {}

    template <detail::TaskCallable F>
    FutureTask(F callable, WhenDone whenDone)
        : Base(detail::makeRef<detail::FutureCall<V, detail::Held<F>, detail::NotifyingResult<V>>>(
              std::in_place, std::move(callable), std::move(whenDone))) {}

    // Runs `task`, then succeeds with `result`.
    template <detail::TaskCallable F, std::convertible_to<V> Result>
    FutureTask(F task, Result result)
        : FutureTask(detail::returning(std::move(task), std::move(result))) {}

    // Does nothing if the future is done, or another thread is running it.
    void run() const { detail::Ref(this->shared())->run(); }
    void operator()() const { run(); }

    // Runs it and leaves it ready to run again. False if it threw or was cancelled.
    bool runAndReset() const { return detail::Ref(this->shared())->runAndReset(); }

    // These complete the future, unless it is done. A FutureTask<void> is set with no argument.
    template <class... Result>
    void set(Result&&... result) const {
        if constexpr ((std::is_same_v<Result, V> && ...)) {
            // It stays with the caller if the future is done.
            detail::Ref(this->shared())->set(std::forward<Result>(result)...);
        } else {
            detail::Ref(this->shared())->set(V(std::forward<Result>(result))...);
        }
    }
    void setException(std::exception_ptr failure) const {
        if (!failure) {
            detail::throwEmptyArgument("failure");
        }
        detail::Ref(this->shared())->setException(std::move(failure));
    }

    // A task with this future's id. Destroying the last such task unrun cancels the future, unless
    // that task was refused, or the future was given to a pool with Semantics::jdk.
    operator Task() const { return detail::FutureRunner::taskForFutureTask(this->outcome()); }
};

template <class F>
FutureTask(F) -> FutureTask<detail::ResultOf<F>>;
template <class F>
FutureTask(F, WhenDone) -> FutureTask<detail::ResultOf<F>>;
template <class F, class Result>
FutureTask(F, Result) -> FutureTask<Result>;

}  // namespace TPE_PLATFORM
}  // namespace tpe
