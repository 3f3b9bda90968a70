#pragma once

// What makes Future<V> the return type of a coroutine.

#include <coroutine>
#include <exception>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "tpe/detail/future_access.hpp"
#include "tpe/detail/stage.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Its task publishes what the coroutine has returned.
template <class V>
class CoroutineStage final : public Stage<V> {
public:
    struct Nothing {};

    std::optional<std::conditional_t<std::is_void_v<V>, Nothing, V>> returned;
    CancelRelay toResumption;

private:
    void callAndSet() override {
        if constexpr (std::is_void_v<V>) {
            this->set();
        } else {
            this->set(std::move(*returned));
        }
    }

    void done() override { toResumption.cancel(); }
    void destroyCallable() noexcept override { returned.reset(); }
};

// The frame holds its future's task, so the future is cancelled if the frame is destroyed early.
class PromiseBase {
public:
    // The body begins through the trampoline, so that recursion needs a bounded stack.
    struct Start : std::suspend_always {
        void await_suspend(std::coroutine_handle<> frame) const noexcept { promise.start(frame); }
        PromiseBase& promise;
    };
    struct Finish : std::suspend_always {
        void await_suspend(std::coroutine_handle<> frame) const noexcept { promise.finish(frame); }
        PromiseBase& promise;
    };

    Start initial_suspend() noexcept { return {{}, *this}; }
    Finish final_suspend() noexcept { return {{}, *this}; }
    void unhandled_exception() noexcept { failure_ = std::current_exception(); }

    [[nodiscard]] const Ref<FutureCore>& future() const { return future_; }
    [[nodiscard]] CancelRelay& toResumption() const { return toResumption_; }

protected:
    template <class V>
    explicit PromiseBase(const Ref<CoroutineStage<V>>& stage)
        : PromiseBase(stage, stage->toResumption) {}

private:
    PromiseBase(Ref<FutureCore> future, CancelRelay& toResumption);

    void start(std::coroutine_handle<> frame) noexcept;
    void finish(std::coroutine_handle<> frame) noexcept;

    Ref<FutureCore> future_;
    CancelRelay& toResumption_;
    Task task_;
    TaskJob start_;
    std::exception_ptr failure_;
    std::shared_ptr<void> closure_;
};

template <class V>
class TypedPromise : public PromiseBase {
public:
    TypedPromise() : PromiseBase(makeRef<CoroutineStage<V>>()) {}

    Future<V> get_return_object() const {
        return Future<V>(refTo(static_cast<FutureResult<V>&>(*future())));
    }
};

template <class V>
class Promise : public TypedPromise<V> {
public:
    template <class Result = V>
        requires std::is_convertible_v<Result, V>
    void return_value(Result&& result) {
        static_cast<CoroutineStage<V>&>(*this->future())
            .returned.emplace(std::forward<Result>(result));
    }
};

template <>
class Promise<void> : public TypedPromise<void> {
public:
    void return_void() const noexcept {}
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
