#pragma once

// The state machine of Doug Lea's FutureTask (JSR-166), without the types of callable and result.

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <typeinfo>
#include <utility>

#include "tpe/detail/finally.hpp"
#include "tpe/detail/link.hpp"
#include "tpe/detail/ref.hpp"
#include "tpe/detail/waiter.hpp"
#include "tpe/duration.hpp"
#include "tpe/exceptions.hpp"
#include "tpe/platform/seam.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// A future that is still queued counts as running, as in Java.
enum class FutureState { running, success, failed, cancelled };

namespace detail {

class CancellationScope;
struct Timer;

// Made by makeRef().
class FutureCore {
public:
    FutureCore() : FutureCore(TaskId::next()) {}
    explicit FutureCore(TaskId id) : failure_(), id_(id) {}
    FutureCore(const FutureCore&) = delete;
    FutureCore& operator=(const FutureCore&) = delete;
    virtual ~FutureCore();

    virtual void run();
    // Runs the callable without setting a result. True if it may run again.
    bool runAndReset();
    virtual bool cancel(bool mayInterruptIfRunning);
    // For a caller who holds a lock: the dependents are told when `dependents` is destroyed.
    bool cancelAndCollect(bool mayInterruptIfRunning, Links& dependents);
    void setException(std::exception_ptr failure);
    // For dependents. As in CompletableFuture, a cancel reaches them as a failure.
    void failAs(const FutureCore* source);
    void failWith(std::exception_ptr failure);

    [[nodiscard]] bool isCancelled() const { return phase_.load() >= Phase::cancelled; }
    [[nodiscard]] bool isDone() const { return phase_.load() != Phase::fresh; }
    [[nodiscard]] FutureState state() const;
    [[nodiscard]] std::string toString() const;

    // False if the time ran out. Throws InterruptedException.
    bool awaitOutcome(Duration timeout) { return awaitDone(timeout) > Phase::completing; }
    // Java's get(), less the result: it returns only if the callable did.
    void awaitSuccess(Duration timeout, platform::Site site = platform::Site::current());
    // Throws IllegalStateException if the future is in another state.
    void require(FutureState wanted) const;
    [[nodiscard]] std::exception_ptr exceptionNow() const;

    // A FutureRunner counts itself in and out. Repair R4: when the last one goes, nobody can run
    // the future any more, and it is cancelled; unless the task's owner was told of a refusal.
    void addTask() noexcept { tasks_.fetch_add(1, std::memory_order_relaxed); }
    // The same, while no other thread knows the future.
    void addFirstTask() noexcept { tasks_.store(1, std::memory_order_relaxed); }
    // Without `mayHaveRun`, it spares itself the looks at a callable and a runner.
    void dropTask(bool wasRefused, bool mayHaveRun = true) noexcept;
    // From now on it is not repaired: it waits for a dropped task, and its interrupt lasts.
    virtual void followJdk() noexcept { marks_.fetch_or(jdkMark, std::memory_order_relaxed); }
    [[nodiscard]] bool followsJdk() const { return hasMark(jdkMark); }
    // Has a cancellation call `observer`, in place of any earlier one.
    void whenCancelled(Callback<void()> observer);

    // So does each FutureTask. Once they and the tasks are gone, a future that has dependents is
    // cancelled; it may never be destroyed, since a coroutine holds the future that it awaits.
    void addHandle() noexcept { handles_.fetch_add(oneHandle, std::memory_order_relaxed); }
    void dropHandle() noexcept;

    // Frees the callable if no thread is calling it and none ever will.
    void releaseCallableIfDone() noexcept;

    [[nodiscard]] TaskId id() const { return id_; }
    [[nodiscard]] virtual int priority() const = 0;
    [[nodiscard]] virtual Duration getDelay() const = 0;
    [[nodiscard]] virtual void* target(const std::type_info& type) noexcept = 0;
    // Null unless the callable, which has not run, is or wraps the task of another future.
    [[nodiscard]] virtual FutureRunner* innerRunner() noexcept = 0;
    // Null unless the future is a scheduled one.
    [[nodiscard]] virtual Timer* timer() noexcept { return nullptr; }

protected:
    // Calls the callable through attempt(), and sets the result if that succeeds.
    virtual void callAndSet() = 0;
    virtual bool callAndDiscard() = 0;
    virtual void destroyCallable() noexcept = 0;
    virtual void done() {}
    // One of its own links has fired. What this throws fails the future.
    // NOLINTNEXTLINE(performance-unnecessary-value-param): overrides keep it
    virtual void sourceEnded(Link& /*link*/, Ref<FutureCore> /*source*/) {}

    // False, with the future failed, if `call` throws.
    template <class Call>
    bool attempt(const Call& call) {
        std::exception_ptr failure = failureOf(call);
        if (!failure) {
            return true;
        }
        releaseCallable();
        setException(std::move(failure));
        return false;
    }

    // Java's set(), for a result that `store` puts in place.
    template <class Store>
    void setWith(const Store& store) {
        if (beginCompletion()) {
            endCompletion(failureOf(store));
        }
    }

    // The runner calls this before it sets an outcome, so that whoever sees the outcome also finds
    // the captures freed.
    void releaseCallable() noexcept;
    // Before a callable that holds another future's task is destroyed. That future is given up on
    // only if this one's last task was dropped, and not refused.
    void prepareToDrop(FutureRunner* inner) const noexcept;

private:
    friend class Link;
    // For the check of this class against its model.
    friend struct FutureFields;

    // fresh -> completing -> normal or exceptional
    // fresh -> cancelled
    // fresh -> interrupting -> interrupted
    enum class Phase : std::uint8_t {
        fresh,
        completing,
        normal,
        exceptional,
        cancelled,
        interrupting,
        interrupted
    };

    // Made on demand, so that a future which nobody chains pays one pointer.
    struct Observers : platform::Plentiful {
        Callback<void()> whenCancelled;
        Links links;
    };

    static constexpr std::uint8_t jdkMark = 1;
    static constexpr std::uint8_t droppedMark = 2;
    static constexpr std::uint8_t bareFailureMark = 4;
    static constexpr unsigned linkedBit = 1;
    static constexpr unsigned oneHandle = 2;

    [[nodiscard]] bool hasMark(std::uint8_t mark) const {
        return (marks_.load(std::memory_order_relaxed) & mark) != 0;
    }
    void setMark(std::uint8_t mark, bool isSet) noexcept;

    // Both are false, and do nothing, if the future has ended.
    bool addLink(Link& link);
    bool removeLink(Link& link);
    void noteLink() noexcept;
    void cancelUnlessRunning(bool mayBeRunning = true) noexcept;

    bool beginCompletion();
    // Ends the completing phase, as exceptional unless `failure` is null.
    void endCompletion(std::exception_ptr failure);
    void finishCompletion();
    // Returns the observers, which are not to be destroyed under the lock.
    std::unique_ptr<Observers> wakeWaiters();
    [[gnu::noinline]] std::unique_ptr<Observers> wakeListedWaiters();

    // Returns the scope that a cancel will interrupt, or null if the future is not to be run here.
    CancellationScope* claimRunner();
    void resignAsRunner(CancellationScope& runner);
    void handlePossibleCancellationInterrupt(Phase phase) const;

    Phase awaitDone(Duration timeout, platform::Site site = platform::Site::current());
    [[nodiscard]] bool awaitDoneAwake() const;
    void addWaiter(Waiter& waiter);
    void removeWaiter(Waiter& waiter);
    void report(Phase phase) const;
    [[nodiscard]] bool hasWrappedFailure() const { return !hasMark(bareFailureMark) && failure_; }
    [[nodiscard]] ExecutionException executionFailure() const;
    [[nodiscard]] std::string describe(FutureState state) const;

    platform::Atomic<Phase> phase_{Phase::fresh};
    platform::Atomic<bool> hasWaiters_{false};
    platform::Atomic<bool> callableReleased_{false};
    // Like a Ref's count, these three are no steps of a simulation.
    platform::Tally<std::uint8_t> marks_{0};
    platform::Tally<unsigned> handles_{0};
    platform::Tally<int> tasks_{0};
    // Java keeps its waiters in a lock-free stack, which needs a garbage collector.
    platform::Mutex waitersLock_;
    WaiterList waiters_;
    std::unique_ptr<Observers> observers_;
    platform::Atomic<CancellationScope*> runner_{nullptr};
    // Written in the completing phase, read after it. If memory ran out, the second takes the
    // place of the first, and bareFailureMark says so.
    union {
        std::unique_ptr<const ExecutionException> failure_;
        std::exception_ptr bareFailure_;
    };
    [[no_unique_address]] platform::UnreadFailure unread_;
    const TaskId id_;
};

// Of a future that did not succeed: its exception, or a CancellationException. Null is as
// cancelled.
[[nodiscard]] std::exception_ptr causeOf(const FutureCore* future);

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
