#include "tpe/detail/awaiter.hpp"

#include "futures/lifeline.hpp"
#include "threads/thread_record.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/timeout.hpp"
#include "tpe/scheduled_executor_service.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// One wait of a coroutine. As a future it has one outcome, and so the frame has one fate: success
// or failure resumes it, and a cancel destroys it. A frame that is not ours is always resumed.
class Resumption final : public Alarm {
public:
    explicit Resumption(Suspended coroutine) : frame_(coroutine.frame) {
        if (coroutine.promise != nullptr) {
            coroutine_ = coroutine.promise->future();
            fromCoroutine_ = &coroutine.promise->toResumption();
        }
    }

    void follow(FutureCore& source) noexcept {
        toSource_.owner = coroutine_.get();
        toSource_.aimAt(source);
        listenForCancel();
        toSource_.attachUnlessDone(*this);
    }

    // Has `handOver` give its task to an executor. That is a step of the trampoline, since an
    // executor may run the task at once, time and again.
    void start(Task handOver) noexcept {
        handOver_ = std::move(handOver);
        listenForCancel();
        start_.start(coroutine_.get(), [this, self = refTo(*this)] {
            const Task untilHandedOver = FutureRunner::taskFor(*self);
            Task call = std::move(handOver_);
            if (std::exception_ptr failure = isDone() ? nullptr : failureOf([&] { call.run(); })) {
                setException(std::move(failure));
            }
        });
    }

    // The wait is over, or the frame's owner is destroying it.
    void forgetFrame() noexcept {
        if (std::exchange(frame_, nullptr)) {
            cancel(false);
        }
    }

private:
    void listenForCancel() {
        if (fromCoroutine_ != nullptr) {
            fromCoroutine_->passTo(*this);
        }
    }

    void sourceEnded(Link& /*link*/, Ended /*source*/) override { set(); }

    void done() override {
        Alarm::done();
        toSource_.detach();
        if (isCancelled()) {
            end_.start(coroutine_.get(), [this, self = refTo(*this)] { proceed(); });
        } else {
            proceed();
        }
    }

    void proceed() noexcept {
        const std::coroutine_handle<> frame = std::exchange(frame_, nullptr);
        if (!frame) {
            return;
        }
        const platform::CancelDeferred deferred;
        if (coroutine_ && (isCancelled() || coroutine_->isDone())) {
            // To tpe::sim, a failure of the wait is thereby read.
            static_cast<void>(state());
            const Task untilDestroyed = FutureRunner::taskFor(*coroutine_);
            frame.destroy();
        } else if (const std::exception_ptr failure = failureOf([frame] { frame.resume(); })) {
            reportUncaught(failure);
        }
    }

    std::coroutine_handle<> frame_;
    Ref<FutureCore> coroutine_;
    CancelRelay* fromCoroutine_ = nullptr;
    Link toSource_;
    Task handOver_;
    TaskJob start_;
    TaskJob end_;
};

Awaiter::~Awaiter() {
    if (resumption_) {
        resumption_->forgetFrame();
    }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the frame's reference may go meanwhile
bool Awaiter::suspendUntilDone(Suspended coroutine, Ref<FutureCore> source) {
    const bool isCancelled = coroutine.promise != nullptr && coroutine.promise->future()->isDone();
    if (source->isDone() && !isCancelled) {
        return false;
    }
    const auto resumption = makeRef<Resumption>(coroutine);
    resumption_ = resumption;
    resumption->follow(*source);
    return true;
}

void Awaiter::suspendForExecutor(Suspended coroutine, Executor& executor) {
    const auto resumption = makeRef<Resumption>(coroutine);
    Task handOver = [&stage = *resumption, lifeline = Lifeline::of(executor)] {
        dispatch(lifeline, stage);
    };
    resumption_ = resumption;
    resumption->start(std::move(handOver));
}

void Awaiter::suspendForTimer(Suspended coroutine, ScheduledExecutorService& scheduler,
                              Duration delay) {
    const auto resumption = makeRef<Resumption>(coroutine);
    Task handOver = [&alarm = *resumption, &scheduler, delay, lifeline = Lifeline::of(scheduler)] {
        const Lifeline::Call call(*lifeline);
        alarm.schedule(scheduler, delay);
    };
    resumption_ = resumption;
    resumption->start(std::move(handOver));
}

void Awaiter::requireResumed() const {
    if (resumption_) {
        requireSuccess(*resumption_);
    }
}

void Awaiter::requireSuccess(const FutureCore& future) {
    if (future.state() != FutureState::success) {
        std::rethrow_exception(causeOf(&future));
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
