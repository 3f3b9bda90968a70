#pragma once

#include <utility>

#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/timer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// The timers that a shutdown took out of the queue. They are chained through themselves, so that a
// shutdown needs no memory, and their tasks are destroyed with this object.
class RemovedTimers {
public:
    RemovedTimers() = default;
    RemovedTimers(const RemovedTimers&) = delete;
    RemovedTimers& operator=(const RemovedTimers&) = delete;

    ~RemovedTimers() {
        while (first_ != nullptr) {
            const Task task = std::move(std::exchange(first_, first_->nextRemoved)->queuedTask);
        }
    }

    // Needs the queue's lock.
    void add(Timer& timer) {
        timer.slot = Timer::removedForGood;
        timer.nextRemoved = nullptr;
        (first_ != nullptr ? last_->nextRemoved : first_) = &timer;
        last_ = &timer;
    }

    // Not through the timer, which would try to terminate the pool before the others are cancelled.
    void cancelAll() {
        for (const Timer* timer = first_; timer != nullptr; timer = timer->nextRemoved) {
            TaskAccess::futureRunnerOf(timer->queuedTask)
                ->future()
                .cancelAndCollect(false, dependents_);
        }
    }

private:
    Timer* first_ = nullptr;
    Timer* last_ = nullptr;
    // They are the application's code, and must wait until the pool's lock is released.
    Links dependents_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
