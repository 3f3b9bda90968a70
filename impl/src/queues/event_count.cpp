#include "tpe/detail/event_count.hpp"

#include "tpe/detail/locked.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void EventCount::wakeOne() {
    platform::Wakeup wakeup;
    {
        const Locked locked(lock_);
        if (wakeUnderWay_ || waiters_.isEmpty()) {
            return;
        }
        wakeup = waiters_.wake(*waiters_.first());
        wakeUnderWay_ = true;
        publishWanted();
    }
    wakeup.deliver();
}

// The longest waiter goes first, as in Java, so a pool's idle workers rotate. But one that stays
// awake costs no system call to wake.
void EventCount::prepareWait(Waiter& waiter, bool staysAwake) {
    const Locked locked(lock_);
    staysAwake ? waiters_.pushFront(waiter) : waiters_.pushBack(waiter);
    publishWanted();
}

bool EventCount::finishWait(Waiter& waiter) {
    const Locked locked(lock_);
    const bool woken = waiter.isWoken();
    if (woken) {
        wakeUnderWay_ = false;
    } else {
        waiters_.remove(waiter);
    }
    publishWanted();
    return woken;
}

void EventCount::publishWanted() {
    wanted_.store(!wakeUnderWay_ && !waiters_.isEmpty());
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
