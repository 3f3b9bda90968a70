#include "tpe/detail/promise.hpp"

#include "threads/thread_record.hpp"
#include "tpe/detail/future_runner.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

ClosureOffer::ClosureOffer(std::shared_ptr<void> closure)
    : outerOffer_(std::exchange(ThreadRecord::current().offeredClosure, std::move(closure))) {}

ClosureOffer::~ClosureOffer() {
    ThreadRecord::current().offeredClosure = std::move(outerOffer_);
}

PromiseBase::PromiseBase(Ref<FutureCore> future, CancelRelay& toResumption)
    : future_(std::move(future)),
      toResumption_(toResumption),
      task_(FutureRunner::taskFor(*future_)),
      // This also makes the record that starting needs, which could not report a failure.
      closure_(std::move(ThreadRecord::current().offeredClosure)) {}

void PromiseBase::start(std::coroutine_handle<> frame) noexcept {
    start_.start(future_.get(), [frame] { frame.resume(); });
}

// Whoever sees the outcome finds the frame destroyed, parameters and all.
void PromiseBase::finish(std::coroutine_handle<> frame) noexcept {
    const Ref<FutureCore> future = future_;
    Task publish = std::move(task_);
    std::exception_ptr failure = std::move(failure_);
    frame.destroy();
    if (failure) {
        future->failWith(std::move(failure));
    } else {
        publish.run();
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
