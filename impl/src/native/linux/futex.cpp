#include "native/futex.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

void futexWait(std::atomic<int>& word, int expected, std::chrono::nanoseconds deadline) {
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(deadline);
    const timespec until{.tv_sec = seconds.count(), .tv_nsec = (deadline - seconds).count()};
    const bool timed = deadline != std::chrono::nanoseconds::max();
    syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected, timed ? &until : nullptr,
            nullptr, FUTEX_BITSET_MATCH_ANY);
}

void futexWakeOne(std::atomic<int>* word) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1);
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
