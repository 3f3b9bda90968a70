#pragma once

#include "tpe/detail/waiter.hpp"
#include "tpe/exceptions.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Whoever was told that a task is refused may try its FutureTask again, so dropping the task then
// cancels nothing.
void setRefused(const Task& task, bool refused) noexcept;

// Spans one attempt to hand an item over. A task that is still there at the end was refused.
template <class T>
class [[maybe_unused]] Offer {
public:
    explicit Offer(const T& /*item*/, const char* /*name*/ = nullptr) {}
};

template <>
class Offer<Task> {
public:
    // Java refuses null; the counterpart here is an empty task.
    explicit Offer(const Task& task, const char* name = "item") : task_(task) {
        if (!task) {
            throwEmptyArgument(name);
        }
        mark(false);
    }
    Offer(const Offer&) = delete;
    Offer& operator=(const Offer&) = delete;
    ~Offer() { mark(true); }

private:
    void mark(bool refused) const {
        if (TaskAccess::mayHoldFutureTask(task_)) {
            setRefused(task_, refused);
        }
    }

    const Task& task_;
};

// Throws InterruptedException, which refuses the item, if the thread's flag is set.
template <class T>
void refuseIfInterrupted(const T& item) {
    const Offer<T> offer(item);
    throwIfInterrupted();
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
