#pragma once

#include <atomic>

#include "tpe/platform/native/spin.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

template <class T>
class Atomic : public std::atomic<T> {
public:
    using std::atomic<T>::atomic;

    // As Hint::get(): a value that it has had, or T(), on which only speed may depend.
    [[nodiscard]] T hint() const { return this->load(std::memory_order_relaxed); }

    // For a value that another thread is just about to change; nobody sends a notification.
    void awaitChange(T old) const {
        for (int round = 0; this->load() == old; ++round) {
            giveWay(round);
        }
    }
};

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
