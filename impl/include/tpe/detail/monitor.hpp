#pragma once

#include <utility>

#include "tpe/detail/deadline.hpp"
#include "tpe/detail/waiter.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A lock whose holder can wait in a WaiterList until it is signalled.
//
// In a fair monitor the signalled thread is the heir: it holds the lock next, and so finds what it
// was signalled for. Otherwise a newcomer may get there first, which is much faster.
class Monitor {
public:
    explicit Monitor(bool fair = false) : fair_(fair) {}

    void lock(platform::Site site = platform::Site::current()) {
        mutex_.lock(site);
        if (heir_ != nullptr) {
            yieldToHeir();
        }
    }

    void unlock(platform::Site site = platform::Site::current()) {
        const platform::Wakeup wakeup = std::exchange(owedAtUnlock_, {});
        mutex_.unlock(site);
        wakeup.deliver();
    }

    // The rest needs the lock held.

    // Returns, with the lock held again, after a signal, an interrupt or the deadline.
    void await(WaiterList& waiters, Deadline deadline);

    // False if the time ran out. Throws InterruptedException only while `ready` is false, so that
    // a signal is never lost.
    template <class Ready>
    bool awaitUntil(WaiterList& waiters, Duration timeout, const Ready& ready) {
        if (ready()) {
            return true;
        }
        if (timeout <= Duration::zero()) {
            return false;
        }
        const Deadline deadline = Deadline::after(timeout);
        do {
            throwIfInterrupted();
            if (deadline.hasPassed()) {
                return false;
            }
            await(waiters, deadline);
        } while (!ready());
        return true;
    }

    // Wakes the longest waiter. Does nothing while there is an heir, who must signal in its turn.
    void signal(WaiterList& waiters) {
        if (!waiters.isEmpty() && heir_ == nullptr) {
            wakeFirst(waiters);
        }
    }

    // Returns, with the lock held again, once there is no heir.
    void yieldToHeir();

private:
    void wakeFirst(WaiterList& waiters);

    platform::Mutex mutex_;
    // Locked from the choice of an heir until its arrival. The others wait here meanwhile.
    platform::Mutex gate_;
    const Waiter* heir_ = nullptr;
    platform::Wakeup owedAtUnlock_;
    const bool fair_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
