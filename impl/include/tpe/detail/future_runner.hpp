#pragma once

#include <exception>
#include <memory>
#include <typeinfo>
#include <utility>

#include "tpe/detail/future_core.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// The callable of a Task that runs a future.
class FutureRunner {
public:
    static Task taskFor(FutureCore& future);
    // The same, for a future that has no task, and that no other thread knows yet.
    static Task firstTaskFor(FutureCore& future);
    static Task taskForFutureTask(FutureCore& future);

    FutureRunner(FutureRunner&& other) noexcept
        : future_(std::move(other.future_)),
          origin_(other.origin_),
          mayHaveRun_(other.mayHaveRun_),
          isRefused_(other.isRefused_) {}
    FutureRunner& operator=(FutureRunner&&) = delete;

    ~FutureRunner() {
        if (future_) {
            future_->dropTask(isRefused_ || (hasNeverMoved_ && std::uncaught_exceptions() > 0),
                              mayHaveRun_);
        }
    }

    void operator()();

    [[nodiscard]] FutureCore& future() const { return *future_; }
    [[nodiscard]] int priority() const { return future_->priority(); }
    [[nodiscard]] Duration getDelay() const { return future_->getDelay(); }
    [[nodiscard]] void* wrappedTarget(const std::type_info& type) const noexcept {
        return future_->target(type);
    }

    [[nodiscard]] FutureRunner* futureRunner() noexcept { return this; }
    // The next one inside this. A FutureTask is not looked into: another thread may be running it.
    [[nodiscard]] FutureRunner* inner() const noexcept {
        return origin_ == Origin::submit ? future_->innerRunner() : nullptr;
    }

    // The runner of the FutureTask that a task is or wraps, or null.
    static FutureRunner* ofFutureTaskIn(const Task& task) noexcept;
    // One more task for the same FutureTask, or an empty one if `task` holds none.
    static Task standInFor(const Task& task);
    void setRefused(bool refused) noexcept {
        isRefused_ = refused && origin_ == Origin::futureTask;
    }

private:
    // Only a FutureTask's holder can run the future again, or make a second task for it.
    enum class Origin : char { submit, futureTask };

    class OfSubmit;
    class OfPlainSubmit;

    // Both take a future that has counted this task.
    FutureRunner(Ref<FutureCore> future, Origin origin)
        : future_(std::move(future)), origin_(origin), mayHaveRun_(origin == Origin::futureTask) {}
    static Task taskOfSubmit(Ref<FutureCore> future);

    Ref<FutureCore> future_;
    Origin origin_;
    bool mayHaveRun_;
    bool isRefused_ = false;
    // Then it is still the argument of a call, and an exception means that the callee refused it.
    bool hasNeverMoved_ = false;
};

static_assert(StoredCallable<FutureRunner>::inPlace, "making its task must not fail");

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
