#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "tpe/detail/future_result.hpp"
#include "tpe/detail/link.hpp"
#include "tpe/executor.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A source that has ended. Null stands for one that was destroyed first, and counts as cancelled.
using Ended = Ref<FutureCore>;

[[nodiscard]] inline bool hasSucceeded(const Ended& source) {
    return source && source->state() == FutureState::success;
}

// In a handler of `thrown`. Throws its cause if that is the source's, and else `thrown` again. A
// chain would otherwise wrap the cause once for each link that calls get().
[[noreturn]] void rethrowUnwrapped(const ExecutionException& thrown, const Ended& source);

template <class V>
FutureResult<V>& resultOf(const Ended& source) {
    return static_cast<FutureResult<V>&>(*source);
}

// A future that other futures or a coroutine complete: a stage of Java's CompletableFuture.
template <class V>
class Stage : public FutureResult<V> {
public:
    // No fault of Java's pool is kept for these.
    void followJdk() noexcept override {}

    [[nodiscard]] int priority() const override { return 0; }
    [[nodiscard]] Duration getDelay() const override { return Duration::zero(); }
    [[nodiscard]] void* target(const std::type_info& /*type*/) noexcept override { return nullptr; }
    [[nodiscard]] FutureRunner* innerRunner() noexcept override { return nullptr; }

protected:
    // Ends as a source with a result of this type did.
    void adopt(const Ended& source) {
        if (!hasSucceeded(source)) {
            this->failAs(source.get());
        } else if constexpr (std::is_void_v<V>) {
            this->set();
        } else if (!this->isDone()) {
            this->set(resultOf<V>(source).read());
        }
    }

private:
    void callAndSet() override {}
    bool callAndDiscard() override { return false; }
    void destroyCallable() noexcept override {}
};

std::shared_ptr<Lifeline> lifelineOf(Executor& executor);

// Gives the stage's task to the executor, or runs it here if that is null. Throws what execute()
// throws; the caller counts as a task, or the stage would be cancelled first.
void dispatch(const std::shared_ptr<Lifeline>& executor, FutureCore& stage);

// Passes a cancel on to another future, even if that is named only afterwards.
class CancelRelay {
public:
    // In place of any earlier one.
    void passTo(FutureCore& target);
    void cancel();

private:
    platform::Mutex lock_;
    bool isCancelled_ = false;
    WeakRef<FutureCore> target_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
