#include <pthread.h>

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <utility>

#include "native/linux/current_thread.hpp"
#include "native/linux/exit.hpp"
#include "native/refused_attribute.hpp"
#include "native/thread_data.hpp"
#include "tpe/platform/native/spin.hpp"
#include "tpe/platform/native/thread.hpp"
#include "tpe/platform/native/unwinding.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

void* runThread(void* erased) {
    auto* const owned = static_cast<ThreadData*>(erased);
    owned->handToCurrentThread();
    owned->body();
    // A pthread_cancel that is still pending must not unwind the destructor of a thread_local.
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
    return nullptr;
}

pthread_t createThread(void* (*function)(void*), void* argument, std::size_t stackSize) {
    pthread_t handle{};
    if (stackSize == 0) {
        if (const int error = pthread_create(&handle, nullptr, function, argument); error != 0) {
            throw std::system_error(error, std::generic_category(), "cannot start a thread");
        }
        return handle;
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    int error = pthread_attr_setstacksize(&attributes, stackSize);
    if (error == 0) {
        error = pthread_create(&handle, &attributes, function, argument);
    }
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        throw refusedStackSize({error, std::generic_category()}, stackSize);
    }
    return handle;
}

// A start with attributes that only the new thread can give itself. Its creator waits to hear
// whether the system allowed them.
class CheckedStart {
public:
    CheckedStart(ThreadData* data, const ThreadAttributes& attributes)
        : data_(data), attributes_(attributes) {}

    pthread_t perform() {
        const CancelDeferred deferred;
        const pthread_t handle = createThread(runIfAllowed, this, attributes_.stackSize);
        {
            std::unique_lock locked(mutex_);
            answered_.wait(locked, [this] { return hasAnswer_; });
        }
        if (cpusError_ || nicenessError_) {
            pthread_join(handle, nullptr);
            throw cpusError_ ? refusedCpus(cpusError_, attributes_.cpus)
                             : refusedNiceness(nicenessError_, attributes_.niceness.value_or(0));
        }
        return handle;
    }

private:
    static void* runIfAllowed(void* erased) {
        auto* const start = static_cast<CheckedStart*>(erased);
        ThreadData* const data = start->data_;
        return start->applyAndAnswer() ? runThread(data) : nullptr;
    }

    // This object may be gone once the lock is released.
    bool applyAndAnswer() {
        const std::lock_guard locked(mutex_);
        if (!attributes_.cpus.empty()) {
            cpusError_ = setAffinity(attributes_.cpus);
        }
        if (attributes_.niceness) {
            nicenessError_ = setNiceness(*attributes_.niceness);
        }
        hasAnswer_ = true;
        answered_.notify_one();
        return !cpusError_ && !nicenessError_;
    }

    ThreadData* const data_;
    const ThreadAttributes& attributes_;

    std::mutex mutex_;
    std::condition_variable answered_;
    bool hasAnswer_ = false;
    std::error_code cpusError_;
    std::error_code nicenessError_;
};

}  // namespace

OsThread::~OsThread() {
    if (joinable_) {
        pthread_detach(handle_);
    }
}

void OsThread::start(std::function<void()> body, std::shared_ptr<void> data,
                     const ThreadAttributes& attributes) {
    watchForExit();
    auto* const owned = new ThreadData(std::move(body), std::move(data));
    try {
        handle_ = attributes.cpus.empty() && !attributes.niceness
                      ? createThread(runThread, owned, attributes.stackSize)
                      : CheckedStart(owned, attributes).perform();
    } catch (...) {
        delete owned;
        throw;
    }
    joinable_ = true;
}

void OsThread::join() {
    if (std::exchange(joinable_, false)) {
        const CancelDeferred deferred;
        const auto hasJoined = [this] { return pthread_tryjoin_np(handle_, nullptr) == 0; };
        if (!spinUntil(hasJoined, Spin::Kind::threadsEnd)) {
            pthread_join(handle_, nullptr);
        }
    }
}

void OsThread::nameCurrent(const std::string& name) {
    setSystemName(name);
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
