#include <pthread.h>

#include <optional>
#include <system_error>

#include "native/linux/exit.hpp"
#include "native/thread_data.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

// A key's destructor runs after those of thread_local variables, and not at all at exit(). So the
// destructors of both thread_local and static pools still find their thread's data.
constinit std::optional<pthread_key_t> threadKey;

// Runs after the static destructors. A thread that outlives dlclose() must not call back into code
// that is gone. At exit() the code stays, and other threads may still be using their data.
[[gnu::destructor(102)]] void releaseAllAtUnload() {
    if (!threadKey || isExiting()) {
        return;
    }
    pthread_key_delete(*threadKey);
    threadKey.reset();
    while (firstThread != nullptr) {
        releaseThreadData(firstThread);
    }
}

}  // namespace

void prepareForThreadEnds() {
    if (threadKey) {
        return;
    }
    pthread_key_t created{};
    if (const int error = pthread_key_create(&created, releaseThreadData); error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot create a thread key");
    }
    threadKey = created;
    // So that a child can start threads of its own.
    const auto unlock = [] { threadListLock.unlock(); };
    pthread_atfork([] { threadListLock.lock(); }, unlock, unlock);
}

void releaseAtThreadEnd(ThreadData* data) {
    pthread_setspecific(*threadKey, data);
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
