#pragma once

#include <atomic>
#include <cstdint>

#include "tpe/platform/native/site.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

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

    [[gnu::cold]] void lockContended();
    [[gnu::cold]] void wakeOne();

    std::atomic<int> state_{free};
};

// A lock over a count that anyone may read. One write both unlocks and publishes the count, which
// saves a fence. Unlike a Mutex, it must outlive the return of unlock().
class CountingMutex {
public:
    void lock(Site /*site*/ = {}) {
        if (!tryLock()) {
            lockContended();
        }
    }

    // A sleeper announces itself and then tries the lock; this does the opposite.
    void unlock(Site /*site*/ = {}) {
        word_.store(count_ << 1);
        if (hasSleepers_.load() != 0) {
            wakeOne();
        }
    }

    // These two are for the holder.
    [[nodiscard]] std::uint64_t count() const { return count_; }
    void add(std::uint64_t amount) { count_ += amount; }

    // The count as of the last unlock().
    [[nodiscard]] std::uint64_t published() const { return word_.load() >> 1; }

private:
    static constexpr std::uint64_t heldBit = 1;

    bool tryLock() { return (word_.fetch_or(heldBit) & heldBit) == 0; }
    [[gnu::cold]] void lockContended();
    [[gnu::cold]] void wakeOne();

    std::atomic<std::uint64_t> word_{0};
    std::atomic<int> hasSleepers_{0};
    std::uint64_t count_ = 0;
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

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
