#include "tpe/scheduled_executor_service.hpp"

#include <string>
#include <utility>

#include "tpe/detail/future_runner.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

namespace {

// ExecutorService::submit() makes a future without a timer. This is its timer, and to cancel either
// is to cancel both.
class SubmittedCall final : public detail::ScheduledCall<void, Task> {
public:
    explicit SubmittedCall(detail::FutureCore& submitted)
        : ScheduledCall(std::in_place, detail::FutureRunner::taskFor(submitted), submitted.id()),
          submitted_(detail::refTo(submitted)) {}

private:
    void done() override {
        if (isCancelled()) {
            submitted_->cancel(false);
        } else if (state() == FutureState::failed) {
            submitted_->setException(exceptionNow());
        }
    }

    detail::Ref<detail::FutureCore> submitted_;
};

}  // namespace

void ScheduledExecutorService::submitFuture(detail::FutureCore& future) {
    const auto call = detail::makeRef<SubmittedCall>(future);
    future.whenCancelled([weak = detail::WeakRef(*call)] {
        if (const detail::Ref<SubmittedCall> timer = weak.lock()) {
            timer->cancel(false);
        }
    });
    scheduleTask(ScheduledTask(*call, Duration::zero(), {}));
}

std::chrono::nanoseconds ScheduledExecutorService::requirePositive(const char* name,
                                                                   Duration period) {
    if (period <= Duration::zero()) {
        detail::throwBadArgument(name, std::to_string(period.nanos().count()) + " ns",
                                 "must be positive");
    }
    return period;
}

}  // namespace TPE_PLATFORM
}  // namespace tpe
