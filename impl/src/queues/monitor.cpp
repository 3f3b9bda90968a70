#include "tpe/detail/monitor.hpp"

#include <utility>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void Monitor::await(WaiterList& waiters, Deadline deadline) {
    Waiter waiter;
    waiters.pushBack(waiter);
    unlock();
    platform::spinUntil([&] { return waiter.isWoken() || waiter.isInterrupted(); });
    waiter.block(deadline, "a queue");
    mutex_.lock();
    if (heir_ == &waiter) {
        heir_ = nullptr;
        gate_.unlock();
        return;
    }
    // It leaves the list first: an heir that waited at the gate would wait for itself.
    if (!waiter.isWoken()) {
        waiters.remove(waiter);
    }
    yieldToHeir();
}

void Monitor::yieldToHeir() {
    while (heir_ != nullptr) {
        unlock();
        gate_.lock();
        gate_.unlock();
        mutex_.lock();
    }
}

void Monitor::wakeFirst(WaiterList& waiters) {
    Waiter& first = *waiters.first();
    if (fair_) {
        gate_.lock();
        heir_ = &first;
    }
    std::exchange(owedAtUnlock_, waiters.wake(first)).deliver();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
