#pragma once

#include <memory>

#include "tpe/detail/stage.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

class ScheduledExecutorService;

namespace detail {

// A future that succeeds when a scheduled pool runs it. It is cancelled if the pool drops it, and
// to cancel it cancels its timer.
class Alarm : public Stage<void> {
public:
    // Throws what schedule() throws; the caller counts as a task, or it would be cancelled first.
    void schedule(ScheduledExecutorService& scheduler, Duration delay);

protected:
    void done() override;

private:
    void callAndSet() override { set(); }

    CancelRelay toTimer_;
};

// The part of orTimeout() that is the same for every type of result.
class TimeLimit {
public:
    void start(FutureCore& limited, FutureCore& source, ScheduledExecutorService& scheduler,
               Duration timeout);
    // True if `limited` is now to end as `source` did.
    bool sourceEnded(FutureCore& limited, const Link& link, const Ended& source);
    bool cancel(FutureCore& limited, bool mayInterruptIfRunning) const;
    void stop();

private:
    void alarmEnded(FutureCore& limited, const Ended& alarm);

    WeakRef<FutureCore> source_;
    Link toSource_;
    Link toAlarm_;
    CancelRelay alarm_;
    platform::Atomic<bool> hasRunOut_{false};
};

template <class V>
class Limited final : public Stage<V> {
public:
    bool cancel(bool mayInterruptIfRunning) override {
        return limit.cancel(*this, mayInterruptIfRunning);
    }

    TimeLimit limit;

private:
    void sourceEnded(Link& link, Ended source) override {
        if (limit.sourceEnded(*this, link, source)) {
            this->adopt(source);
        }
    }

    void done() override { limit.stop(); }
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
