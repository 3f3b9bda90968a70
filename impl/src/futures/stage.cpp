#include "tpe/detail/stage.hpp"

#include "futures/lifeline.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/locked.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void rethrowUnwrapped(const ExecutionException& thrown, const Ended& source) {
    const bool hasFailed = source && source->state() == FutureState::failed;
    const bool isOfSource = hasFailed && thrown.getCause() == source->exceptionNow();
    std::rethrow_exception(isOfSource ? thrown.getCause() : std::current_exception());
}

std::shared_ptr<Lifeline> lifelineOf(Executor& executor) {
    return Lifeline::of(executor);
}

void dispatch(const std::shared_ptr<Lifeline>& executor, FutureCore& stage) {
    if (!executor) {
        FutureRunner::taskFor(stage).run();
        return;
    }
    const Lifeline::Call call(*executor);
    executor->executor().execute(FutureRunner::taskFor(stage));
}

void CancelRelay::passTo(FutureCore& target) {
    {
        const Locked locked(lock_);
        if (!isCancelled_) {
            target_ = WeakRef(target);
            return;
        }
    }
    target.cancel(false);
}

void CancelRelay::cancel() {
    Ref<FutureCore> target;
    {
        const Locked locked(lock_);
        isCancelled_ = true;
        target = std::exchange(target_, {}).lock();
    }
    if (target) {
        target->cancel(false);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
