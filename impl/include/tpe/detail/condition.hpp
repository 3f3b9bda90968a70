#pragma once

#include "tpe/detail/deadline.hpp"
#include "tpe/detail/waiter.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Java's Condition: first in, first out, and interruptible. Every call needs the lock held.
class Condition {
public:
    explicit Condition(const char* awaited) : awaited_(awaited) {}

    // False if the deadline passed. Throws InterruptedException, with the lock held again, if an
    // interrupt came before a signal; so a signal is never lost.
    bool await(platform::Mutex& lock, Deadline deadline = Deadline::never(),
               platform::Site site = platform::Site::current());
    bool await(platform::ReentrantMutex& lock, Deadline deadline = Deadline::never(),
               platform::Site site = platform::Site::current());

    void signal();
    void signalAll() { waiters_.wakeAll(); }
    // Deliver the result after releasing the lock, which the woken thread needs first of all.
    [[nodiscard]] platform::Wakeup signalAllOwingLast() { return waiters_.wakeAllOwingLast(); }

private:
    void beginWait(Waiter& waiter);
    bool endWait(Waiter& waiter);

    const char* awaited_;
    WaiterList waiters_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
