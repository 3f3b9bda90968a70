#include "tpe/platform/native/thread.hpp"

#include <cstdio>
#include <utility>

#include "native/futex.hpp"
#include "native/thread_data.hpp"
#include "tpe/platform/native/unwinding.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

void Wakeup::deliver() const {
    if (sleeper_ != nullptr) {
        futexWakeOne(sleeper_);
    }
}

void Parker::parkUntil(std::chrono::nanoseconds deadline, const char* /*awaited*/, Site /*site*/) {
    // Either permitted -> idle, or idle -> parked.
    if (state_.fetch_sub(1, std::memory_order_acquire) != permitted) {
        futexWait(state_, parked, deadline);
        state_.exchange(idle, std::memory_order_acquire);
    }
}

void reportUncaught(const char* thread, const char* message) {
    const CancelDeferred deferred;
    std::fprintf(stderr, "Exception in thread \"%s\": %s\n", thread, message);
}

void OsThread::setCurrentData(std::shared_ptr<void> data) {
    (new ThreadData(nullptr, std::move(data)))->handToCurrentThread();
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
