#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tpe/blocking_queue.hpp"
#include "tpe/detail/monitor.hpp"
#include "tpe/detail/ring_storage.hpp"
#include "tpe/detail/two_lock_queue.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// First in, first out, in an array that is allocated once.
//
// A fair queue serves waiting producers and consumers in the order in which they began to wait, and
// lets no newcomer overtake them. It is much slower under load.
template <class T>
class ArrayBlockingQueue : public detail::TwoLockQueue<T, detail::RingStorage> {
    using Unfair = detail::TwoLockQueue<T, detail::RingStorage>;

public:
    using typename Unfair::Predicate;

    using Unfair::drainTo;
    using Unfair::offer;
    using Unfair::removeIf;

    explicit ArrayBlockingQueue(int capacity, bool fair = false) : Unfair(capacity), fair_(fair) {}

    template <detail::RangeOf<T> Range>
    ArrayBlockingQueue(int capacity, bool fair, Range&& items)
        : ArrayBlockingQueue(capacity, fair) {
        detail::passElements(std::forward<Range>(items), [&](T item) {
            if (!Unfair::offer(std::move(item))) {
                detail::throwBadArgument("capacity", std::to_string(capacity),
                                         "must be at least the number of items");
            }
        });
    }

    [[nodiscard]] bool offer(T&& item) override {
        return inMonitor([&] { return Unfair::offer(std::move(item)); });
    }

    [[nodiscard]] bool offer(T&& item, Duration timeout) override {
        if (!fair_) {
            return Unfair::offer(std::move(item), timeout);
        }
        detail::refuseIfInterrupted(item);
        const auto accepts = [&] { return Unfair::offer(std::move(item)); };
        return inMonitor([&] { return monitor_.awaitUntil(producers_, timeout, accepts); });
    }

    std::optional<T> poll() override {
        return inMonitor([&] { return Unfair::poll(); });
    }

    std::optional<T> poll(Duration timeout) override {
        if (!fair_) {
            return Unfair::poll(timeout);
        }
        return inMonitor([&] { return awaitItem(timeout) ? Unfair::poll() : std::nullopt; });
    }

    T take() override {
        if (!fair_) {
            return Unfair::take();
        }
        return inMonitor([&] {
            awaitItem(Duration::max());
            return Unfair::removeHead();
        });
    }

    std::optional<T> removeFirstIf(const Predicate& matches) override {
        return inMonitor([&] { return Unfair::removeFirstIf(matches); });
    }

    std::size_t removeIf(const Predicate& matches, std::vector<T>& removed) override {
        return inMonitor([&] { return Unfair::removeIf(matches, removed); });
    }

    std::size_t drainTo(std::vector<T>& sink, std::size_t maxItems) override {
        return inMonitor([&] { return Unfair::drainTo(sink, maxItems); });
    }

protected:
    T removeHead() override {
        return inMonitor([&] { return Unfair::removeHead(); });
    }

private:
    // In a fair queue every change is made inside the monitor, which then passes to the first
    // waiter that can go on.
    template <class Change>
    auto inMonitor(const Change& change) {
        return fair_ ? changeFairly(change) : change();
    }

    template <class Change>
    [[gnu::noinline]] auto changeFairly(const Change& change) {
        const detail::Locked locked(monitor_);
        const detail::Finally passOn([this] {
            if (!consumers_.isEmpty() && !Unfair::isEmpty()) {
                monitor_.signal(consumers_);
            } else if (!producers_.isEmpty() && Unfair::remainingCapacity() > 0) {
                monitor_.signal(producers_);
            }
        });
        return change();
    }

    bool awaitItem(Duration timeout) {
        detail::throwIfInterrupted();
        return monitor_.awaitUntil(consumers_, timeout, [this] { return !Unfair::isEmpty(); });
    }

    // Away from the event counts, which other threads write.
    alignas(detail::falseSharingRange) const bool fair_;
    detail::Monitor monitor_{/*fair=*/true};
    detail::WaiterList producers_;
    detail::WaiterList consumers_;
};

// Compiled once, in the library.
extern template class detail::TwoLockQueue<Task, detail::RingStorage>;
extern template class ArrayBlockingQueue<Task>;

}  // namespace TPE_PLATFORM
}  // namespace tpe
