#pragma once

// What co_await makes, in a coroutine of any type.

#include <coroutine>
#include <memory>
#include <type_traits>
#include <utility>

#include "tpe/detail/promise.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

class ScheduledExecutorService;

namespace detail {

class Resumption;

// A coroutine that is about to wait. The promise is null unless it returns a Future.
struct Suspended {
    template <class AnyPromise>
    Suspended(std::coroutine_handle<AnyPromise> handle) : frame(handle) {
        if constexpr (std::is_base_of_v<PromiseBase, AnyPromise>) {
            promise = &handle.promise();
        }
    }

    std::coroutine_handle<> frame;
    PromiseBase* promise = nullptr;
};

// Once one of its calls has handed the coroutine on, another thread may destroy this object.
class Awaiter {
public:
    Awaiter() = default;
    Awaiter(Awaiter&&) = default;
    Awaiter& operator=(Awaiter&&) = delete;
    ~Awaiter();

    // Even a wait that is over is where a cancelled coroutine ends.
    static bool await_ready() noexcept { return false; }

protected:
    // False if there is no need to wait.
    bool suspendUntilDone(Suspended coroutine, Ref<FutureCore> source);
    void suspendForExecutor(Suspended coroutine, Executor& executor);
    void suspendForTimer(Suspended coroutine, ScheduledExecutorService& scheduler, Duration delay);

    // Throws the reason, if the coroutine has been resumed because the wait failed.
    void requireResumed() const;
    // Throws the cause itself, or CancellationException.
    static void requireSuccess(const FutureCore& future);

private:
    Ref<Resumption> resumption_;
};

template <class V>
class FutureAwaiter : public Awaiter {
public:
    explicit FutureAwaiter(Ref<FutureResult<V>> source) : source_(std::move(source)) {}

    bool await_suspend(Suspended coroutine) { return suspendUntilDone(coroutine, source_); }

    V await_resume() const {
        requireResumed();
        requireSuccess(*source_);
        return source_->read();
    }

private:
    Ref<FutureResult<V>> source_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
