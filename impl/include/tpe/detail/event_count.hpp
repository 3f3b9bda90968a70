#pragma once

#include <cstdint>
#include <utility>

#include "tpe/detail/deadline.hpp"
#include "tpe/detail/waiter.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Wakes threads that wait for a condition kept in sequentially consistent atomics. Whoever makes
// the condition true notifies afterwards; a waiter prepares its wait and then looks once more. So
// at least one of the two sees the other.
//
// Notifying costs one load unless a thread needs waking. Only one woken thread is under way at a
// time, and it notifies for the next if the condition still holds when it leaves.
class EventCount {
public:
    void notify() {
        if (wanted_.load()) {
            wakeOne();
        }
    }

    // One call's waiting for `ready`, which is a hint: the caller tries again after each pause.
    template <class Ready>
    class Wait {
    public:
        Wait(EventCount& event, Duration timeout, Ready ready)
            : event_(event), timeout_(timeout), ready_(ready) {}
        Wait(const Wait&) = delete;
        Wait& operator=(const Wait&) = delete;

        ~Wait() {
            if (woken_ && ready_()) {
                event_.notify();
            }
        }

        // False once the time is up. Throws InterruptedException. `lastRun` is how often the
        // condition was met between the last two waits; more than once suggests a stream.
        bool pause(std::uint64_t lastRun = 1) {
            if (timeout_ <= Duration::zero() || deadline_.hasPassed()) {
                return false;
            }
            // The clock is read only now, since most calls never wait.
            if (!std::exchange(hasPaused_, true)) {
                deadline_ = Deadline::after(timeout_);
            }
            Waiter waiter;
            using Kind = platform::Spin::Kind;
            if (!platform::spinUntil([&] { return ready_() || waiter.isInterrupted(); },
                                     lastRun > 1 ? Kind::unobtrusive : Kind::usual)) {
                const bool staysAwake = platform::isTakingTurns(lastRun);
                event_.prepareWait(waiter, staysAwake);
                if (!ready_()) {
                    if (staysAwake) {
                        platform::yieldUntil([&] { return waiter.isWoken(); });
                    }
                    waiter.block(deadline_, "a queue");
                }
                woken_ = event_.finishWait(waiter);
            }
            throwIfInterrupted();
            return true;
        }

    private:
        EventCount& event_;
        Duration timeout_;
        Ready ready_;
        Deadline deadline_ = Deadline::never();
        bool hasPaused_ = false;
        bool woken_ = false;
    };

private:
    [[gnu::cold]] void wakeOne();
    void prepareWait(Waiter& waiter, bool staysAwake);
    // Says whether the waiter was woken by notify().
    bool finishWait(Waiter& waiter);
    void publishWanted();

    platform::Atomic<bool> wanted_{false};
    platform::Mutex lock_;
    WaiterList waiters_;
    bool wakeUnderWay_ = false;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
