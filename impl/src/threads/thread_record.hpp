#pragma once

#include <exception>
#include <memory>
#include <string>
#include <utility>

#include "futures/lifeline.hpp"
#include "threads/cancellation_scope.hpp"
#include "threads/stop_request.hpp"
#include "tpe/detail/condition.hpp"
#include "tpe/detail/trampoline.hpp"
#include "tpe/detail/waiter.hpp"
#include "tpe/platform/seam.hpp"
#include "tpe/task.hpp"
#include "tpe/thread.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// What the handles of one Thread share.
class ThreadRecord : public Sleeper, public std::enable_shared_from_this<ThreadRecord> {
public:
    ThreadRecord(Task body, std::string name);

    // Makes a record for a thread that this library did not start, on first use.
    static ThreadRecord& current() {
        auto* const record = static_cast<Sleeper*>(platform::OsThread::currentData());
        return record != nullptr ? static_cast<ThreadRecord&>(*record) : adoptCurrentThread();
    }
    static ThreadRecord& of(const Thread& thread) { return thread.record(); }
    Thread handle();

    // Before the start, and before another thread has the record.
    void setAttributes(platform::ThreadAttributes attributes) {
        attributes_ = std::move(attributes);
    }
    void start();
    void interrupt();
    // Sets those bits of the flag. The stops, up to `outerStopSource`, are left to the caller.
    [[nodiscard]] StopRequest setInterrupt(unsigned bits = lastingInterrupt,
                                           const StopSource* outerStopSource = nullptr);
    void changeInterruptFlag(unsigned set, unsigned clear);
    [[nodiscard]] bool hasLastingInterrupt() const {
        return (interruptFlag.load() & lastingInterrupt) != 0;
    }

    bool join(Deadline deadline);
    // Waits, through any interrupt, until the system's thread is gone.
    void reap();

    [[nodiscard]] Thread::State state() const { return state_.load(); }
    [[nodiscard]] std::string name() const;
    void setName(std::string name);

    // Sources come and go in nested order, on this record's own thread.
    void pushStopSource(const std::stop_source& source);
    void popStopSource();
    [[nodiscard]] const StopSource* innermostStopSource() const { return stopSources_.get(); }

    // Whether a task on this thread, which is the current one, has called exit().
    [[nodiscard]] bool isExitingInTask() const {
        return taskMark != nullptr && taskMark->isExitingBelow();
    }

    // Only the thread itself uses the rest.

    // The pool that it works for.
    std::weak_ptr<const void> employer;
    // Where on its stack the innermost task began.
    const platform::StackMark* taskMark = nullptr;
    CancellationScope outermostScope{CancellationScope::Outermost{}, *this};
    CancellationScope* innermostScope = &outermostScope;
    Trampoline trampoline;
    // See ClosureOffer.
    std::shared_ptr<void> offeredClosure;
    const Lifeline::Call* innermostCall = nullptr;
    // See HandlerQueue::discard().
    bool isDiscardingHandler = false;

private:
    struct Tenancy;

    [[gnu::cold]] static ThreadRecord& adoptCurrentThread();
    [[nodiscard]] bool isCurrent() const {
        return platform::OsThread::currentData() == static_cast<const Sleeper*>(this);
    }
    std::shared_ptr<void> newTenancy();
    void runBody();
    void changeState(Thread::State state);

    Task body_;
    platform::ThreadAttributes attributes_;
    platform::Atomic<Thread::State> state_{Thread::State::created};
    platform::Atomic<bool> hasStopSources_{false};

    mutable platform::Mutex lock_;
    Condition ended_{"a thread to end"};
    std::string name_;
    std::shared_ptr<StopSource> stopSources_;

    // Apart from lock_, because it is held for as long as a join takes.
    platform::Mutex osThreadLock_;
    platform::OsThread osThread_;
};

// Marks the rest of the caller's scope as a task, for isExitingInTask().
class [[nodiscard]] InTask {
public:
    explicit InTask(ThreadRecord& thread)
        : thread_(thread), outer_(std::exchange(thread.taskMark, &mark_)) {}
    InTask(const InTask&) = delete;
    InTask& operator=(const InTask&) = delete;
    ~InTask() { thread_.taskMark = outer_; }

private:
    ThreadRecord& thread_;
    platform::StackMark mark_;
    const platform::StackMark* outer_;
};

// The default for an exception that nobody handles, naming the current thread.
void reportUncaught(const std::exception_ptr& failure) noexcept;

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
