#include "tpe/detail/waiter.hpp"

#include <utility>

#include "threads/thread_record.hpp"
#include "tpe/exceptions.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

Sleeper& Sleeper::adoptCurrentThread() {
    return ThreadRecord::current();
}

void throwInterrupted() {
    throw InterruptedException();
}

void Waiter::block(Deadline deadline, const char* awaited, platform::Site site) {
    while (!isWoken() && !isInterrupted() && !deadline.hasPassed()) {
        sleeper_.parker.parkUntil(deadline.instant(), awaited, site);
    }
}

void WaiterList::pushFront(Waiter& waiter) {
    waiter.previous_ = isEmpty() ? &waiter : std::exchange(first_->previous_, &waiter);
    waiter.next_ = std::exchange(first_, &waiter);
}

void WaiterList::pushBack(Waiter& waiter) {
    if (isEmpty()) {
        pushFront(waiter);
        return;
    }
    waiter.previous_ = std::exchange(first_->previous_, &waiter);
    waiter.previous_->next_ = &waiter;
    waiter.next_ = nullptr;
}

void WaiterList::remove(Waiter& waiter) {
    (waiter.next_ != nullptr ? waiter.next_ : first_)->previous_ = waiter.previous_;
    (&waiter == first_ ? first_ : waiter.previous_->next_) = waiter.next_;
}

platform::Wakeup WaiterList::wake(Waiter& waiter) {
    remove(waiter);
    waiter.woken_.store(true);
    return waiter.sleeper_.parker.grantPermit();
}

platform::Wakeup WaiterList::wakeAllOwingLast() {
    platform::Wakeup owed;
    while (!isEmpty()) {
        std::exchange(owed, wake(*first_)).deliver();
    }
    return owed;
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
