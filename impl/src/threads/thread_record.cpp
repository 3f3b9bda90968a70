#include "threads/thread_record.hpp"

#include <utility>

#include "tpe/detail/finally.hpp"
#include "tpe/detail/invoke.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/detail/out_of_memory.hpp"
#include "tpe/exceptions.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

ThreadRecord::ThreadRecord(Task body, std::string name)
    : body_(std::move(body)), name_(std::move(name)) {}

ThreadRecord& ThreadRecord::adoptCurrentThread() {
    const auto record = platform::makeShared<ThreadRecord>(Task(), "external");
    record->state_.store(Thread::State::alive);
    platform::OsThread::setCurrentData(record->newTenancy());
    return *record;
}

// Holds a record on behalf of its thread, and marks it when the thread ends.
struct ThreadRecord::Tenancy {
    explicit Tenancy(std::shared_ptr<ThreadRecord> held) : record(std::move(held)) {}
    ~Tenancy() { record->changeState(Thread::State::terminated); }

    std::shared_ptr<ThreadRecord> record;
};

std::shared_ptr<void> ThreadRecord::newTenancy() {
    return {platform::makeShared<Tenancy>(shared_from_this()), static_cast<Sleeper*>(this)};
}

Thread ThreadRecord::handle() {
    Thread thread;
    thread.record_ = shared_from_this();
    return thread;
}

void ThreadRecord::start() {
    const Locked locked(osThreadLock_);
    Thread::State expected = Thread::State::created;
    if (!state_.compare_exchange_strong(expected, Thread::State::alive)) {
        throw IllegalThreadStateException("thread " + name() + " was already started");
    }
    try {
        osThread_.start([this] { runBody(); }, newTenancy(), attributes_);
    } catch (...) {
        changeState(Thread::State::created);
        throw;
    }
}

void ThreadRecord::runBody() {
    Task body = std::move(body_);
    // A thread that is short of memory goes without its name rather than without its work.
    failureOf([this] { platform::OsThread::nameCurrent(name()); });
    if (const std::exception_ptr failure = failureOf([&] { body.run(); })) {
        reportUncaught(failure);
    }
}

void ThreadRecord::changeState(Thread::State state) {
    const Locked locked(lock_);
    state_.store(state);
    ended_.signalAll();
}

void ThreadRecord::interrupt() {
    // A task that catches InterruptedException and interrupts itself puts back what it cleared.
    if (isCurrent() && clearedInterrupts != 0 && (clearedInterrupts & lastingInterrupt) == 0) {
        changeInterruptFlag(clearedInterrupts, 0);
    } else {
        setInterrupt().deliver();
    }
}

StopRequest ThreadRecord::setInterrupt(unsigned bits, const StopSource* outerStopSource) {
    if (bits == lastingInterrupt) {
        interruptFlag.store(bits);
    } else {
        changeInterruptFlag(bits, 0);
    }
    parker.unpark();
    if (!hasStopSources_.load()) {
        return {};
    }
    const Locked locked(lock_);
    return {stopSources_, outerStopSource};
}

void ThreadRecord::changeInterruptFlag(unsigned set, unsigned clear) {
    unsigned bits = interruptFlag.load();
    while (!interruptFlag.compare_exchange_strong(bits, (bits | set) & ~clear)) {
    }
}

bool ThreadRecord::join(Deadline deadline) {
    if (this == &current()) {
        throw IllegalThreadStateException("a thread cannot join itself");
    }
    {
        const Locked locked(lock_);
        while (state() == Thread::State::alive) {
            if (!ended_.await(lock_, deadline)) {
                return false;
            }
        }
        if (state() == Thread::State::created) {
            return false;
        }
    }
    reap();
    return true;
}

void ThreadRecord::reap() {
    const Locked locked(osThreadLock_);
    osThread_.join();
}

std::string ThreadRecord::name() const {
    const Locked locked(lock_);
    return name_;
}

void ThreadRecord::setName(std::string name) {
    if (isCurrent()) {
        platform::OsThread::nameCurrent(name);
    }
    const Locked locked(lock_);
    name_ = std::move(name);
}

void ThreadRecord::pushStopSource(const std::stop_source& source) {
    auto pushed = platform::makeShared<StopSource>(StopSource{source, stopSources_});
    const Locked locked(lock_);
    stopSources_ = std::move(pushed);
    hasStopSources_.store(true);
}

void ThreadRecord::popStopSource() {
    const Locked locked(lock_);
    stopSources_ = stopSources_->outer;
    hasStopSources_.store(stopSources_ != nullptr);
}

// The task was accepted, so it must not fail here.
StopOnInterrupt::StopOnInterrupt()
    : source_(retryWhileOutOfMemory([] { return std::stop_source(); })) {
    ThreadRecord& thread = ThreadRecord::current();
    retryWhileOutOfMemory([&] { thread.pushStopSource(source_); });
    // An interrupt that came before the source was there.
    if (thread.isInterrupted()) {
        source_.request_stop();
    }
}

StopOnInterrupt::~StopOnInterrupt() {
    ThreadRecord::current().popStopSource();
}

void reportUncaught(const std::exception_ptr& failure) noexcept {
    try {
        platform::reportUncaught(ThreadRecord::current().name().c_str(),
                                 messageOf(failure).c_str());
    } catch (const std::exception&) {
        // Without memory for a copy of the message, or a record for the thread.
        try {
            std::rethrow_exception(failure);
        } catch (const std::exception& original) {
            platform::reportUncaught("", original.what());
        } catch (...) {
            platform::reportUncaught("", "an exception that is no std::exception");
        }
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
