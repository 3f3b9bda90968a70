#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "properties/pool/refinement/environment.hpp"
#include "scheduled/delayed_work_queue.hpp"

namespace tpe::parts::timers {

// The scheduled pool's own queue, as the model assumes it: each operation is one step, and the
// scheduler ends a wait. The waiting itself is checked apart, in properties/components.
class AtomicTimerQueue final : public detail::DelayedWorkQueue {
public:
    struct Entry {
        std::chrono::nanoseconds time;
        TaskId task;
    };

    // `noteTask` sees each task before it is added.
    AtomicTimerQueue(refinement::Environment& environment,
                     std::function<void(const Task&)> noteTask)
        : environment_(environment), noteTask_(std::move(noteTask)) {}

    // No step. In no order.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

    using DelayedWorkQueue::drainTo;
    using DelayedWorkQueue::poll;
    using DelayedWorkQueue::removeIf;

    void addTimer(detail::Timer& timer, Task& task) override;
    Task removeTimer(detail::Timer& timer, std::chrono::nanoseconds dueBy) override;
    void removeTimersIf(const Predicate& matches, detail::RemovedTimers& removed) override;

    std::optional<Task> poll(Duration /*timeout*/) override { return awaitTimer(/*timed=*/true); }
    Task take() override { return awaitTimer(/*timed=*/false).value_or(Task()); }
    [[nodiscard]] bool isEmpty() const override;
    [[nodiscard]] std::size_t size() const override;
    std::size_t drainTo(std::vector<Task>& sink, std::size_t maxItems) override;
    std::size_t removeIf(const Predicate& matches, std::vector<Task>& removed) override;

private:
    class WithinStep;

    std::optional<Task> awaitTimer(bool timed);
    [[nodiscard]] bool hasADueTimer() const;
    [[nodiscard]] int indexOf(const Task& task) const;

    refinement::Environment& environment_;
    std::function<void(const Task&)> noteTask_;
    std::vector<Entry> entries_;
};

}  // namespace tpe::parts::timers
