#pragma once

#include <atomic>

#include "tpe/platform/native/site.hpp"

namespace tpe::inline on_native::detail::platform {

class Mutex {
public:
    void lock(Site /*site*/ = {}) {
        int expected = free;
        // Acquire here and release in unlock() order one holder's writes before the next one's.
        if (!state_.compare_exchange_strong(expected, held, std::memory_order_acquire)) {
            lockContended();
        }
    }

    void unlock(Site /*site*/ = {}) {
        if (state_.exchange(free, std::memory_order_release) == contended) {
            wakeOne();
        }
    }

private:
    static constexpr int free = 0;
    static constexpr int held = 1;
    static constexpr int contended = 2;

    void lockContended();
    void wakeOne();

    std::atomic<int> state_{free};
};

class ReentrantMutex {
public:
    void lock(Site site = {});
    void unlock(Site site = {});

    // Undoes every lock() of the holder and returns how many there were, for relock().
    int unlockFully(Site site = {});
    void relock(int holds, Site site = {});

    [[nodiscard]] bool isHeldByCurrentThread() const;

private:
    Mutex mutex_;
    // Relaxed: a thread only asks whether the holder is itself, and it sees its own writes.
    std::atomic<const void*> holder_{nullptr};
    int holds_ = 0;
};

}  // namespace tpe::inline on_native::detail::platform
