#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "tpe/platform/native/mutex.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// What a thread owns until it ends, or until this library is unloaded. The thread's creator makes
// it, so that the new thread has nothing that can fail.
struct ThreadData {
    // Throws std::system_error if the process has no thread key left.
    ThreadData(std::function<void()> threadBody, std::shared_ptr<void> threadData);
    ThreadData(const ThreadData&) = delete;
    ThreadData& operator=(const ThreadData&) = delete;
    ~ThreadData();

    void handToCurrentThread();

    // Null for a thread that this library did not start.
    std::function<void()> body;
    std::shared_ptr<void> data;

    // See Pin.
    std::atomic<const void*> pinned{nullptr};

    // The list of all.
    ThreadData* previous = nullptr;
    ThreadData* next = nullptr;
};

extern constinit ThreadData* firstThread;
extern constinit Mutex threadListLock;

// Deletes a ThreadData, and leaves the calling thread without any.
void releaseThreadData(void* erased);

// Each system has its own. The first is called under threadListLock, before the second, and does
// all that can fail.
void prepareForThreadEnds();
void releaseAtThreadEnd(ThreadData* data);

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
