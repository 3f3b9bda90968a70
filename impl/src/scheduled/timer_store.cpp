#include "scheduled/timer_store.hpp"

#include <string>
#include <utility>

#include "tpe/detail/future_runner.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {
namespace {

// A heap of this size stays in the cache.
constexpr std::size_t fewTimers = 256;
// A sweep has to tell each live timer its new index.
constexpr std::size_t mostDeadPerLive = 3;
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

bool TimerStore::push(Task& task) {
    Timer& timer = *timerOf(task);
    if (timer.isQueued()) {
        refuseTask(task, "must not be in the queue already");
    }
    const TimerEntry entry{timer.time.load(), timer.sequenceNumber, &timer};
    const std::size_t index = heap_.insert(
        [&](const TimerEntry& other) { return DueFirst()(entry, other); }, [&] { return entry; });
    timer.queuedTask = std::move(task);
    return index == 0;
}

Task TimerStore::takeOut(const Timer& timer) {
    TimerEntry& entry = heap_.entryAt(timer.heapIndex);
    Task task = std::move(entry.item());
    if (heap_.size() <= fewTimers) {
        heap_.erase(timer.heapIndex);
    } else {
        entry.timer = nullptr;
        ++deadEntries_;
    }
    tidy();
    return task;
}

void TimerStore::tidy() {
    if (deadEntries_ > mostDeadPerLive * size()) {
        sweep();
    }
    for (std::size_t erased = 0; deadEntries_ > 0 && heap_[0].isDead(); ++erased) {
        if (erased * entriesPerErase > heap_.size()) {
            sweep();
        } else {
            heap_.erase(0);
            --deadEntries_;
        }
    }
}

void TimerStore::sweep() const {
    if (std::exchange(deadEntries_, 0) > 0) {
        heap_.eraseIf([](const TimerEntry& entry) { return entry.isDead(); });
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
