#pragma once

#include "tpe/blocking_queue.hpp"
#include "tpe/detail/ring_storage.hpp"
#include "tpe/detail/two_lock_queue.hpp"

namespace tpe::inline TPE_PLATFORM {

// First in, first out, in an array that is allocated once.
template <class T>
class ArrayBlockingQueue : public detail::TwoLockQueue<T, detail::RingStorage> {
public:
    explicit ArrayBlockingQueue(int capacity)
        : detail::TwoLockQueue<T, detail::RingStorage>(capacity) {}
};

}  // namespace tpe::inline TPE_PLATFORM
