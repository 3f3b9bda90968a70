#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "tpe/detail/heap.hpp"
#include "tpe/detail/timer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Null unless the task belongs to a scheduled future.
Timer* timerOf(const Task& task);

[[noreturn]] void refuseTask(const Task& task, const char* requirement);

struct TimerEntry {
    [[nodiscard]] bool isDead() const { return timer == nullptr; }
    [[nodiscard]] Task& item() const { return timer->queuedTask; }
    void placedAt(std::size_t index) const {
        if (!isDead()) {
            timer->heapIndex = index;
        }
    }

    // Copies of the timer's, so that comparing stays inside the heap's array.
    std::chrono::nanoseconds time;
    std::uint64_t sequenceNumber;
    Timer* timer;
};

struct DueFirst {
    bool operator()(const TimerEntry& left, const TimerEntry& right) const {
        return left.time != right.time ? left.time < right.time
                                       : left.sequenceNumber < right.sequenceNumber;
    }
};

// The store of a scheduled pool's MonitorQueue.
//
// To close a gap in a large heap misses the cache at each level, so a timer that is taken out
// leaves a dead entry. The head is never one, and they are swept up when they far outnumber the
// live ones, or anything but the head is asked for by its index.
class TimerStore {
public:
    [[nodiscard]] std::size_t size() const { return heap_.size() - deadEntries_; }
    [[nodiscard]] const TimerEntry& operator[](std::size_t index) const {
        sweepUnlessHead(index);
        return heap_[index];
    }
    [[nodiscard]] Duration delayOfHead() const { return heap_[0].time - platform::now(); }

    bool push(Task& task);

    template <class Take>
    auto remove(std::size_t index, const Take& take) {
        sweepUnlessHead(index);
        auto result = heap_.remove(index, take);
        tidy();
        return result;
    }

    template <class Consume>
    void removeIf(const Consume& consume) {
        sweep();
        heap_.removeIf(consume);
    }

    // These two need a timer that is queued.
    [[nodiscard]] std::chrono::nanoseconds timeOf(const Timer& timer) const {
        return heap_[timer.heapIndex].time;
    }
    Task takeOut(const Timer& timer);

private:
    void tidy();
    void sweep() const;
    void sweepUnlessHead(std::size_t index) const {
        if (index > 0) {
            sweep();
        }
    }

    // A sweep changes neither the timers nor the head.
    mutable Heap<TimerEntry, DueFirst, platform::Allocator<TimerEntry>> heap_;
    mutable std::size_t deadEntries_ = 0;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
