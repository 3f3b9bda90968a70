#include "tpe/detail/timeout.hpp"

#include "tpe/detail/done_action.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/scheduled_executor_service.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {
namespace {

// If the pool could see the task inside, a cancel after its shutdown would search the queue.
struct Ring {
    void operator()() { task.run(); }

    Task task;
};

// Nobody holds this timer's future, so the alarm gets what a decoration of it throws.
class AlarmCall final : public ScheduledCall<void, Ring> {
public:
    explicit AlarmCall(FutureCore& alarm)
        : ScheduledCall(std::in_place, Ring{FutureRunner::taskFor(alarm)}), alarm_(alarm) {}

private:
    void done() override {
        if (state() != FutureState::failed) {
            return;
        }
        if (const Ref<FutureCore> alarm = alarm_.lock()) {
            alarm->setException(exceptionNow());
        }
    }

    WeakRef<FutureCore> alarm_;
};

}  // namespace

void Alarm::schedule(ScheduledExecutorService& scheduler, Duration delay) {
    const auto timer = makeRef<AlarmCall>(*this);
    scheduler.scheduleTask(ScheduledTask(*timer, delay, {}));
    toTimer_.passTo(*timer);
}

void Alarm::done() {
    if (isCancelled()) {
        toTimer_.cancel();
    }
}

void TimeLimit::start(FutureCore& limited, FutureCore& source, ScheduledExecutorService& scheduler,
                      Duration timeout) {
    const auto alarm = makeRef<Alarm>();
    const Task untilAttached = FutureRunner::taskFor(limited);
    source_ = WeakRef(source);
    toSource_.aimAt(source);
    toAlarm_.aimAt(*alarm);
    toSource_.attach(limited);
    if (source.isDone()) {
        return;
    }
    const Task untilScheduled = FutureRunner::taskFor(*alarm);
    toAlarm_.attach(limited);
    alarm_.passTo(*alarm);
    if (std::exception_ptr failure = failureOf([&] { alarm->schedule(scheduler, timeout); })) {
        alarm->setException(std::move(failure));
    }
}

// The source's own state decides between its task and the timer, so both futures tell one story.
bool TimeLimit::sourceEnded(FutureCore& limited, const Link& link, const Ended& source) {
    if (&link == &toSource_) {
        if (source && !source->isCancelled()) {
            return true;
        }
        if (hasRunOut_.load()) {
            limited.setException(std::make_exception_ptr(TimeoutException()));
        } else {
            limited.FutureCore::cancel(false);
        }
    } else {
        alarmEnded(limited, source);
    }
    return false;
}

void TimeLimit::alarmEnded(FutureCore& limited, const Ended& alarm) {
    const bool hasRung = hasSucceeded(alarm);
    const Ref<FutureCore> task = source_.lock();
    if (!task || task->isDone()) {
        return;
    }
    if (hasRung) {
        hasRunOut_.store(true);
        task->cancel(true);
    } else if (alarm && !alarm->isCancelled()) {
        limited.failAs(alarm.get());
    } else {
        // The timer is gone. The task has done no wrong, and runs on.
        limited.FutureCore::cancel(false);
    }
}

// Java's orTimeout returns the future itself, so a cancel must reach the task.
bool TimeLimit::cancel(FutureCore& limited, bool mayInterruptIfRunning) const {
    if (limited.isDone()) {
        return false;
    }
    DoneAction passOn([weak = source_, mayInterruptIfRunning] {
        if (const Ref<FutureCore> source = weak.lock()) {
            source->cancel(mayInterruptIfRunning);
        }
    });
    if (!limited.FutureCore::cancel(mayInterruptIfRunning)) {
        return false;
    }
    passOn.run();
    return true;
}

void TimeLimit::stop() {
    toSource_.detach();
    toAlarm_.detach();
    alarm_.cancel();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
