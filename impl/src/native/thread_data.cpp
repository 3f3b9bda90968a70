#include "native/thread_data.hpp"

#include <utility>

#include "tpe/detail/locked.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

namespace {

bool isPinnedElsewhere(const void* object) {
    const Locked locked(threadListLock);
    for (const ThreadData* thread = firstThread; thread != nullptr; thread = thread->next) {
        if (&thread->pinned != currentPin &&
            thread->pinned.load(std::memory_order_acquire) == object) {
            return true;
        }
    }
    return false;
}

}  // namespace

constinit ThreadData* firstThread = nullptr;
constinit Mutex threadListLock;
constinit thread_local void* currentThreadData = nullptr;
constinit thread_local std::atomic<const void*>* currentPin = nullptr;

ThreadData::ThreadData(std::function<void()> threadBody, std::shared_ptr<void> threadData)
    : body(std::move(threadBody)), data(std::move(threadData)) {
    const Locked locked(threadListLock);
    prepareForThreadEnds();
    next = std::exchange(firstThread, this);
    if (next != nullptr) {
        next->previous = this;
    }
}

ThreadData::~ThreadData() {
    const Locked locked(threadListLock);
    (previous != nullptr ? previous->next : firstThread) = next;
    if (next != nullptr) {
        next->previous = previous;
    }
}

void ThreadData::handToCurrentThread() {
    releaseAtThreadEnd(this);
    currentThreadData = data.get();
    currentPin = &pinned;
}

void releaseThreadData(void* erased) {
    delete static_cast<ThreadData*>(erased);
    currentThreadData = nullptr;
    currentPin = nullptr;
}

const void*& OsThread::currentSlot() {
    static constinit thread_local const void* slot = nullptr;
    return slot;
}

void awaitUnpinned(const void* object) {
    for (int round = 0; isPinnedElsewhere(object); ++round) {
        giveWay(round);
    }
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
