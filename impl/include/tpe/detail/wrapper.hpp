#pragma once

#include <type_traits>
#include <typeinfo>
#include <utility>

#include "tpe/detail/invoke.hpp"
#include "tpe/exceptions.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A FutureTask inside another task. It is held with a task of its own, which cancels it if dropped.
template <class F>
class HeldFutureTask {
public:
    explicit HeldFutureTask(F future) : task_(future), future_(std::move(future)) {}

    void operator()() { task_.run(); }

    [[nodiscard]] FutureRunner* futureRunner() noexcept { return futureRunnerIn(task_); }
    [[nodiscard]] void* wrappedTarget(const std::type_info& type) noexcept {
        return type == typeid(F) ? &future_ : task_.wrappedTarget(type);
    }

private:
    Task task_;
    F future_;
};

// How a task holds a callable that was passed as an F.
template <class F, class Callable = std::decay_t<F>>
using Held = std::conditional_t<MakesOwnTask<Callable>, HeldFutureTask<Callable>, Kept<Callable>>;

// Stands in for a task's callable, and lets queues and hooks see its priority, delay and type.
template <class F>
class Wrapper {
public:
    // Without the tag, moving a Wrapper<Task> would consider turning it into a Task first.
    Wrapper(std::in_place_t /*tag*/, F callable) : callable_(std::move(callable)) {
        if (isEmptyCallable(callable_)) {
            throwEmptyArgument("task");
        }
    }

    auto operator()() { return invokeTask(callable_); }

    [[nodiscard]] int priority() const
        requires HasPriority<F>
    {
        return callable_.priority();
    }

    [[nodiscard]] Duration getDelay() const
        requires HasDelay<F>
    {
        return callable_.getDelay();
    }

    [[nodiscard]] void* wrappedTarget(const std::type_info& type) noexcept {
        return targetIn(callable_, type);
    }

    [[nodiscard]] FutureRunner* futureRunner() noexcept
        requires std::is_same_v<F, Task> || MayHoldFuture<Held<F>>
    {
        return futureRunnerIn(callable_);
    }

protected:
    Held<F> callable_;
};

// Java's Executors.callable(task, result).
template <class F, class V>
class Returning : public Wrapper<F> {
public:
    Returning(F task, V result)
        : Wrapper<F>(std::in_place, std::move(task)), result_(std::move(result)) {}

    V operator()() {
        runKeepingResult();
        return std::move(result_);
    }

    void runKeepingResult() { invokeForEffect(this->callable_); }

private:
    V result_;
};

template <class F, class V>
Returning<F, V> returning(F task, V result) {
    return {std::move(task), std::move(result)};
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
