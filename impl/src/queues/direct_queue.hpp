#pragma once

#include <typeinfo>
#include <utility>

#include "tpe/linked_blocking_queue.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// The two calls that a pool makes on its queue for each task. It does what a JVM's compiler does:
// the code of the usual queue is inlined, and only the others are called through their interface.
class DirectQueue {
public:
    explicit DirectQueue(BlockingQueue<Task>* queue)
        : queue_(queue), isLinked_(queue != nullptr && typeid(*queue) == typeid(Linked)) {}

    [[nodiscard, gnu::always_inline]] bool offer(Task&& task) const {
        if (isLinked_) [[likely]] {
            return static_cast<Linked*>(queue_)->Linked::offer(std::move(task));
        }
        return queue_->offer(std::move(task));
    }

    [[nodiscard, gnu::always_inline]] Task take() const {
        if (isLinked_) [[likely]] {
            return static_cast<Linked*>(queue_)->Linked::take();
        }
        return queue_->take();
    }

private:
    using Linked = LinkedBlockingQueue<Task>;

    BlockingQueue<Task>* const queue_;
    // Not for a subclass, which may override either.
    const bool isLinked_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
