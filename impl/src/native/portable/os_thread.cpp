#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "native/refused_attribute.hpp"
#include "native/thread_data.hpp"
#include "tpe/platform/native/thread.hpp"
#include "tpe/platform/native/unwinding.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

// std::thread takes none.
void refuseAny(const ThreadAttributes& attributes) {
    const std::error_code why = std::make_error_code(std::errc::not_supported);
    if (attributes.stackSize != 0) {
        throw refusedStackSize(why, attributes.stackSize);
    }
    if (!attributes.cpus.empty()) {
        throw refusedCpus(why, attributes.cpus);
    }
    if (attributes.niceness) {
        throw refusedNiceness(why, *attributes.niceness);
    }
}

void runThread(ThreadData* owned) {
    owned->handToCurrentThread();
    // A worker that calls exit() from a hook, outside any task, keeps its data too.
    const StackMark inBody;
    owned->body();
}

}  // namespace

OsThread::~OsThread() {
    if (joinable_) {
        handle_.detach();
    }
}

void OsThread::start(std::function<void()> body, std::shared_ptr<void> data,
                     const ThreadAttributes& attributes) {
    refuseAny(attributes);
    auto owned = std::make_unique<ThreadData>(std::move(body), std::move(data));
    try {
        handle_ = std::thread(runThread, owned.get());
    } catch (const std::system_error& refusal) {
        throw std::system_error(refusal.code(), "cannot start a thread");
    }
    [[maybe_unused]] const ThreadData* const nowTheThreads = owned.release();
    joinable_ = true;
}

void OsThread::join() {
    if (std::exchange(joinable_, false)) {
        handle_.join();
    }
}

// The standard library cannot tell the system a name. Thread::getName() has it all the same.
void OsThread::nameCurrent(const std::string& /*name*/) {}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
