#pragma once

#include "tpe/detail/deadline.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// The part of a thread that waits need: its interrupt flag, and the means to put it to sleep.
struct Sleeper {
    static Sleeper& current() {
        void* const sleeper = platform::OsThread::currentData();
        return sleeper != nullptr ? *static_cast<Sleeper*>(sleeper) : adoptCurrentThread();
    }

    // The flag is set if any of its bits is. This one stays until it is cleared; each of the others
    // belongs to a CancellationScope, and ends with it.
    static constexpr unsigned lastingInterrupt = 1;

    [[nodiscard]] bool isInterrupted() const { return interruptFlag.load() != 0; }

    bool clearInterrupt() {
        // The load keeps the usual case free of a write.
        if (!isInterrupted()) [[likely]] {
            return false;
        }
        const unsigned bits = interruptFlag.exchange(0);
        clearedInterrupts |= bits;
        return bits != 0;
    }

    platform::Atomic<unsigned> interruptFlag{0};
    // The bits that the thread has cleared in its current CancellationScope.
    unsigned clearedInterrupts = 0;
    platform::Parker parker;

private:
    [[gnu::cold]] static Sleeper& adoptCurrentThread();
};

[[noreturn]] void throwInterrupted();

// Clears the current thread's flag and throws InterruptedException, if it was set.
inline void throwIfInterrupted() {
    if (Sleeper::current().clearInterrupt()) {
        throwInterrupted();
    }
}

// A blocked thread's entry in a WaiterList. It lives on that thread's stack, so the thread must
// take the list's lock once more before it leaves: only then is its waker done with the entry.
class Waiter {
public:
    Waiter() = default;
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;

    // Blocks until it is woken, the thread is interrupted or the deadline passes.
    // `awaited` names what for, in a report of a deadlock.
    void block(Deadline deadline, const char* awaited,
               platform::Site site = platform::Site::current());

    [[nodiscard]] bool isWoken() const { return woken_.load(); }
    [[nodiscard]] bool isInterrupted() const { return sleeper_.isInterrupted(); }

private:
    friend class WaiterList;

    Sleeper& sleeper_ = Sleeper::current();
    platform::Atomic<bool> woken_{false};
    Waiter* previous_ = nullptr;
    Waiter* next_ = nullptr;
};

// Waiters, in an order of the owner's choice and under a lock of the owner's.
class WaiterList {
public:
    [[nodiscard]] bool isEmpty() const { return first_ == nullptr; }
    [[nodiscard]] Waiter* first() const { return first_; }
    [[nodiscard]] static Waiter* next(const Waiter& waiter) { return waiter.next_; }

    void pushFront(Waiter& waiter);
    void pushBack(Waiter& waiter);
    void remove(Waiter& waiter);

    // Removes the waiter and ends its wait. Deliver the result, best after releasing the lock.
    [[nodiscard]] platform::Wakeup wake(Waiter& waiter);
    void wakeAll() { wakeAllOwingLast().deliver(); }
    [[nodiscard]] platform::Wakeup wakeAllOwingLast();

private:
    // The first one's previous_ is the last, which saves each future a pointer.
    Waiter* first_ = nullptr;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
