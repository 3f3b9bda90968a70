#pragma once

#include <memory>
#include <utility>

#include "tpe/detail/cell.hpp"
#include "tpe/executor.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A reference to an executor that may outlive it, as a continuation that is not yet due can.
class Lifeline {
public:
    // The executor's destructor waits for this scope, unless it is called inside it.
    class [[nodiscard]] Call {
    public:
        // Throws RejectedExecutionException if the executor is gone.
        explicit Call(Lifeline& lifeline);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

    private:
        friend class Lifeline;

        Lifeline& lifeline_;
        const Call*& innermost_;
        const Call* const outer_;
    };

    // Spans a hook that runs under a pool's lock. The hook may destroy that pool, or any executor
    // that forwards to it, and the calls that such a destructor waits for may need the lock. So it
    // is released for that wait.
    class [[nodiscard]] LockedHook {
    public:
        explicit LockedHook(platform::ReentrantMutex& lock)
            : lock_(lock), outer_(std::exchange(platform::OsThread::currentSlot(), this)) {}
        LockedHook(const LockedHook&) = delete;
        LockedHook& operator=(const LockedHook&) = delete;
        ~LockedHook() { platform::OsThread::currentSlot() = outer_; }

    private:
        friend class Lifeline;

        platform::ReentrantMutex& lock_;
        const void* const outer_;
    };

    explicit Lifeline(Executor& executor) : executor_(executor) {}

    static std::shared_ptr<Lifeline> of(Executor& executor);
    static void renew(Executor& executor) noexcept { executor.lifeline_.reset(); }

    // For use inside a Call.
    [[nodiscard]] Executor& executor() const { return executor_; }

private:
    friend class LifelineSlot;

    static constexpr unsigned cutBit = 1;
    static constexpr unsigned oneCall = 2;

    void cutWithoutLocks(const void* innermostHook) noexcept;
    void cut() noexcept;

    // The slot's share.
    std::shared_ptr<Lifeline> self_;
    // Threads that chain write the count of shares, and others make the calls meanwhile.
    alignas(falseSharingRange) Executor& executor_;
    platform::Atomic<unsigned> calls_{0};
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
