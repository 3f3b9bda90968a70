#include "scheduled/timer_store.hpp"

#include <string>
#include <utility>

#include "tpe/detail/finally.hpp"
#include "tpe/detail/future_runner.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {
namespace {

// So few are searched, and leave no dead entry.
constexpr std::size_t fewTimers = 16;
// To erase one head costs about as much as to sweep so many entries.
constexpr std::size_t entriesPerErase = 16;

}  // namespace

Timer* timerOf(const Task& task) {
    const FutureRunner* const runner = TaskAccess::futureRunnerOf(task);
    // A wrapper around a timer's task has an id of its own.
    return runner != nullptr && runner->future().id() == task.id() ? runner->future().timer()
                                                                   : nullptr;
}

void refuseTask(const Task& task, const char* requirement) {
    throwBadArgument("item", "task " + std::to_string(task.id().value()), requirement);
}

bool TimerStore::push(Timer& timer, Task& task) {
    if (timer.isQueued()) {
        refuseTask(task, "must not be in the queue already");
    }
    const Entry entry{timer.time.load(), timer.sequenceNumber, slots_.size()};
    // It stays clear if the heap cannot grow.
    slots_.push_back(nullptr);
    const std::size_t index = heap_.insert(
        [&](const Entry& other) { return DueFirst()(entry, other); }, [&] { return entry; });
    slots_.back() = &timer;
    ++size_;
    timer.slot = entry.slot;
    timer.queuedFor = entry.time;
    TaskAccess::fillEmpty(timer.queuedTask, [&] { return std::move(task); });
    return index == 0;
}

Task TimerStore::takeOut(Timer& timer) {
    clear(timer.slot);
    if (size_ < fewTimers) {
        eraseEntryOf(timer.slot);
    }
    tidy();
    return std::move(timer.queuedTask);
}

void TimerStore::eraseEntryOf(std::size_t slot) {
    std::size_t index = 0;
    while (heap_[index].slot != slot) {
        ++index;
    }
    heap_.erase(index);
}

void TimerStore::eraseDeadHeads() {
    for (std::size_t erased = 0; !heap_.isEmpty() && isDead(heap_[0]); ++erased) {
        if (erased * entriesPerErase > heap_.size()) {
            sweep();
        } else {
            heap_.erase(0);
        }
    }
}

void TimerStore::compact() {
    sweep();
    Slots compacted;
    // Without memory for the smaller array, the larger one serves on.
    if (failureOf([&] { compacted.reserve(mostSlots() + 1); })) {
        return;
    }
    for (std::size_t index = 0; index < size_; ++index) {
        Timer* const timer = slots_[std::exchange(heap_.entryAt(index).slot, index)];
        timer->slot = index;
        compacted.push_back(timer);
    }
    slots_ = std::move(compacted);
}

void TimerStore::sweep() const {
    if (heap_.size() > size_) {
        heap_.eraseIf([this](const Entry& entry) { return isDead(entry); });
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
