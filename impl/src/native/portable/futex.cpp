// A futex as a kernel keeps one: sleepers stand in line in a table, by the hash of their address.

#include "native/futex.hpp"

#include <array>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

struct FutexSleeper {
    const std::atomic<int>* word;
    FutexSleeper* next = nullptr;
    bool isWoken = false;
    std::condition_variable woken{};
};

struct FutexBucket {
    // The link to the first sleeper that `matches`, or else the null link at the end of the line.
    template <class Predicate>
    FutexSleeper*& linkTo(const Predicate& matches) {
        FutexSleeper** link = &first;
        while (*link != nullptr && !matches(**link)) {
            link = &(*link)->next;
        }
        return *link;
    }

    std::mutex mutex;
    FutexSleeper* first = nullptr;
};

// A union destroys no member, so the destructors of static pools can still sleep and wake.
union FutexTable {
    constexpr FutexTable() : buckets() {}
    ~FutexTable() {}

    // A prime, since words lie at multiples of a power of two.
    std::array<FutexBucket, 251> buckets;
};

constinit FutexTable futexTable;

FutexBucket& bucketOf(const std::atomic<int>* word) {
    return futexTable.buckets[reinterpret_cast<std::uintptr_t>(word) % futexTable.buckets.size()];
}

}  // namespace

void futexWait(std::atomic<int>& word, int expected, std::chrono::nanoseconds deadline) {
    FutexBucket& bucket = bucketOf(&word);
    FutexSleeper self{.word = &word};
    std::unique_lock locked(bucket.mutex);
    // A waker changes the word and then takes the lock: this sees the change, or is found in line.
    if (word.load() != expected) {
        return;
    }
    const auto isSelf = [&](const FutexSleeper& sleeper) { return &sleeper == &self; };
    bucket.linkTo(isSelf) = &self;

    using Clock = std::chrono::steady_clock;
    const auto isWoken = [&] { return self.isWoken; };
    if (deadline == std::chrono::nanoseconds::max()) {
        self.woken.wait(locked, isWoken);
    } else if (!self.woken.wait_until(locked, Clock::time_point() + deadline, isWoken)) {
        bucket.linkTo(isSelf) = self.next;
    }
}

void futexWakeOne(std::atomic<int>* word) {
    FutexBucket& bucket = bucketOf(word);
    // Notifies under the lock, since the sleeper's frame is gone once it has the lock back.
    const std::lock_guard locked(bucket.mutex);
    FutexSleeper*& link =
        bucket.linkTo([&](const FutexSleeper& sleeper) { return sleeper.word == word; });
    if (FutexSleeper* const sleeper = link) {
        link = sleeper->next;
        sleeper->isWoken = true;
        sleeper->woken.notify_one();
    }
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
