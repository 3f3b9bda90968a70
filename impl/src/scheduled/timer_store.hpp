#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tpe/detail/heap.hpp"
#include "tpe/detail/timer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Null unless the task belongs to a scheduled future.
Timer* timerOf(const Task& task);

[[noreturn]] void refuseTask(const Task& task, const char* requirement);

// The store of a scheduled pool's MonitorQueue.
//
// Many timers do not fit in the cache, so the heap never touches them. Its entries have a copy of
// the rank, and name a slot, which points to the timer. To take a timer out is to clear its slot,
// which leaves a dead entry. The head is never one. They are swept up when they far outnumber the
// live ones, or anything but the head is asked for by its index.
class TimerStore {
public:
    struct Queued {
        [[nodiscard]] Task& item() const { return timer.queuedTask; }

        Timer& timer;
    };

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Queued operator[](std::size_t index) const {
        if (index > 0) {
            sweep();
        }
        return {*slots_[heap_[index].slot]};
    }
    [[nodiscard]] Duration delayOfHead() const { return heap_[0].time - platform::now(); }

    bool push(Task& task) { return push(*timerOf(task), task); }
    bool push(Timer& timer, Task& task);

    template <class Take>
    auto remove(std::size_t index, const Take& take) {
        auto result = take((*this)[index].item());
        clear(heap_[index].slot);
        heap_.erase(index);
        tidy();
        return result;
    }

    template <class Consume>
    void removeIf(const Consume& consume) {
        sweep();
        heap_.eraseIf([&](const Entry& entry) {
            const bool isConsumed = consume(slots_[entry.slot]->queuedTask);
            if (isConsumed) {
                clear(entry.slot);
            }
            return isConsumed;
        });
        tidy();
    }

    // Needs a timer that is queued.
    Task takeOut(Timer& timer);

private:
    struct Entry {
        std::chrono::nanoseconds time;
        std::uint64_t sequenceNumber;
        std::size_t slot;
    };

    struct DueFirst {
        bool operator()(const Entry& left, const Entry& right) const {
            return left.time != right.time ? left.time < right.time
                                           : left.sequenceNumber < right.sequenceNumber;
        }
    };

    using Slots = std::vector<Timer*, platform::Allocator<Timer*>>;

    [[nodiscard]] bool isDead(const Entry& entry) const { return slots_[entry.slot] == nullptr; }

    void clear(std::size_t slot) {
        slots_[slot] = nullptr;
        --size_;
    }

    // To number the slots anew touches each timer, and allocates, so it has to be seldom.
    [[nodiscard]] std::size_t mostSlots() const { return std::max<std::size_t>(4 * size_, 32); }

    void tidy() {
        if (slots_.size() > mostSlots()) {
            compact();
        }
        if (!heap_.isEmpty() && isDead(heap_[0])) {
            eraseDeadHeads();
        }
    }

    void eraseEntryOf(std::size_t slot);
    [[gnu::noinline]] void eraseDeadHeads();
    [[gnu::noinline]] void compact();
    void sweep() const;

    // A sweep changes neither the timers nor the head.
    mutable Heap<Entry, DueFirst, platform::Allocator<Entry>> heap_;
    // A slot is used once, until compact() numbers them anew.
    Slots slots_;
    std::size_t size_ = 0;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
