#pragma once

// A lambda that is a coroutine has its captures in the closure, and not in its frame. As a task it
// would lose them at its first wait, so the frame shares the closure with the task.

#include <memory>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "tpe/callback.hpp"
#include "tpe/detail/task_operations.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

template <class V>
class Future;

namespace detail {

// While it lives, the next coroutine to begin on this thread keeps the closure.
class ClosureOffer {
public:
    explicit ClosureOffer(std::shared_ptr<void> closure);
    ClosureOffer(const ClosureOffer&) = delete;
    ClosureOffer& operator=(const ClosureOffer&) = delete;
    ~ClosureOffer();

private:
    std::shared_ptr<void> outerOffer_;
};

template <class F>
class KeptClosure {
public:
    explicit KeptClosure(F closure) : closure_(std::make_shared<F>(std::move(closure))) {}

    explicit operator bool() const { return !isEmptyCallable(*closure_); }

    auto operator()() {
        const ClosureOffer offer(closure_);
        return invokeTask(*closure_);
    }

    [[nodiscard]] int priority() const
        requires HasPriority<F>
    {
        return closure_->priority();
    }

    [[nodiscard]] Duration getDelay() const
        requires HasDelay<F>
    {
        return closure_->getDelay();
    }

    [[nodiscard]] void* wrappedTarget(const std::type_info& type) noexcept {
        return targetIn(*closure_, type);
    }

private:
    std::shared_ptr<F> closure_;
};

template <class F>
inline constexpr bool canBeEmpty<KeptClosure<F>> = canBeEmpty<F>;

template <class Result>
inline constexpr bool isCoroutineResult = false;
template <class V>
inline constexpr bool isCoroutineResult<Future<V>> = true;

template <class F>
concept ReturnsFuture =
    isCoroutineResult<std::invoke_result_t<F&>> ||
    (TakesStopToken<F> && isCoroutineResult<std::invoke_result_t<F&, std::stop_token>>);

// The library's wrappers have seen to their own callables.
template <class F>
concept MayBeCoroutineClosure = std::is_class_v<F> && !std::is_empty_v<F> && !WrapsCallable<F> &&
                                std::is_move_constructible_v<F> && ReturnsFuture<F>;

template <class F>
using Kept = std::conditional_t<MayBeCoroutineClosure<F>, KeptClosure<F>, F>;

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
