#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>

#ifdef TPE_PORTABLE
#include <thread>
#else
#include <pthread.h>
#endif

#include "tpe/platform/native/site.hpp"
#include "tpe/platform/thread_attributes.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

inline std::chrono::nanoseconds now(Site /*site*/ = {}) {
    return std::chrono::steady_clock::now().time_since_epoch();
}

// A simulation may abandon its threads.
constexpr bool areThreadsGone() {
    return false;
}

// A simulation may turn time-outs off.
constexpr std::chrono::nanoseconds endOfTimeOut(std::chrono::nanoseconds instant) {
    return instant;
}

// The system call that an unpark still owes. Holding it back until a lock is released saves the
// woken thread from running into that lock. It is safe after the Parker is gone.
class Wakeup {
public:
    Wakeup() = default;
    explicit Wakeup(std::atomic<int>* sleeper) : sleeper_(sleeper) {}

    void deliver() const;

private:
    std::atomic<int>* sleeper_ = nullptr;
};

class Parker {
public:
    // Consumes the permit, waiting for one until `deadline` (max() for ever). May return early.
    // `awaited` and `site` are for the simulated platform's report of a deadlock.
    void parkUntil(std::chrono::nanoseconds deadline, const char* awaited, Site site);

    // Release pairs with the acquire in parkUntil(): the woken thread sees why it was woken.
    [[nodiscard]] Wakeup grantPermit() {
        const bool asleep = state_.exchange(permitted, std::memory_order_release) == parked;
        return Wakeup(asleep ? &state_ : nullptr);
    }

    void unpark() { grantPermit().deliver(); }

private:
    static constexpr int parked = -1;
    static constexpr int idle = 0;
    static constexpr int permitted = 1;

    std::atomic<int> state_{idle};
};

// One line on stderr.
void reportUncaught(const char* thread, const char* message);

extern constinit thread_local void* currentThreadData;

class OsThread {
public:
    OsThread() = default;
    OsThread(const OsThread&) = delete;
    OsThread& operator=(const OsThread&) = delete;
    // Detaches a thread that nobody joined.
    ~OsThread();

    // `data` becomes the new thread's currentData(). Throws std::system_error if the system
    // refuses the thread or an attribute; `body` has then not run.
    void start(std::function<void()> body, std::shared_ptr<void> data,
               const ThreadAttributes& attributes);
    // Does nothing unless the thread was started and is not joined yet.
    void join();

    static void nameCurrent(const std::string& name);

    // One object per thread, released when the thread ends, after the thread_local variables that
    // were made since (on Linux, after all).
    static void* currentData() { return currentThreadData; }
    static void setCurrentData(std::shared_ptr<void> data);
    // One more pointer per thread, for code that must work without that object.
    static const void*& currentSlot();

private:
#ifdef TPE_PORTABLE
    std::thread handle_;
#else
    pthread_t handle_{};
#endif
    bool joinable_ = false;
};

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
