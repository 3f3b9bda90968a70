#include "tpe/detail/future_core.hpp"

#include <memory>
#include <type_traits>
#include <utility>

#include "threads/thread_record.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/locked.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {
namespace {

// tpe::sim minds an exception that nobody reads, but not a cancel that has been passed on.
bool isExcused(const std::exception_ptr& failure) {
    if (std::is_empty_v<platform::UnreadFailure>) {
        return false;
    }
    try {
        std::rethrow_exception(failure);
    } catch (const CancellationException&) {
        return true;
    } catch (...) {
        return false;
    }
}

}  // namespace

FutureCore::~FutureCore() {
    if (hasMark(bareFailureMark)) {
        std::destroy_at(&bareFailure_);
    } else {
        std::destroy_at(&failure_);
    }
}

void FutureCore::run() {
    CancellationScope* const runner = claimRunner();
    if (runner == nullptr) {
        return;
    }
    const Finally resign([&] { resignAsRunner(*runner); });
    const InTask inTask(ThreadRecord::current());
    if (phase_.load() == Phase::fresh) {
        callAndSet();
    }
}

bool FutureCore::runAndReset() {
    CancellationScope* const runner = claimRunner();
    if (runner == nullptr) {
        return false;
    }
    bool ran = false;
    {
        const Finally resign([&] { resignAsRunner(*runner); });
        const InTask inTask(ThreadRecord::current());
        ran = phase_.load() == Phase::fresh && callAndDiscard();
    }
    return ran && phase_.load() == Phase::fresh;
}

CancellationScope* FutureCore::claimRunner() {
    if (phase_.load() != Phase::fresh) {
        return nullptr;
    }
    ThreadRecord& thread = ThreadRecord::current();
    CancellationScope* const scope = followsJdk() ? &thread.outermostScope : thread.innermostScope;
    CancellationScope* nobody = nullptr;
    return runner_.compare_exchange_strong(nobody, scope) ? scope : nullptr;
}

void FutureCore::resignAsRunner(CancellationScope& runner) {
    runner_.store(nullptr);
    // Read after the store: a canceller that saw this runner is then seen here.
    const Phase phase = phase_.load();
    if (phase >= Phase::interrupting) {
        handlePossibleCancellationInterrupt(phase);
        runner.noteInterrupt();
    }
}

// Keeps the runner here until the interrupt has landed, or it could hit the runner's next task.
void FutureCore::handlePossibleCancellationInterrupt(Phase phase) const {
    if (phase == Phase::interrupting) {
        phase_.awaitChange(Phase::interrupting);
    }
}

bool FutureCore::cancel(bool mayInterruptIfRunning) {
    Links dependents;
    return cancelAndCollect(mayInterruptIfRunning, dependents);
}

bool FutureCore::cancelAndCollect(bool mayInterruptIfRunning, Links& dependents) {
    Phase expected = Phase::fresh;
    const Phase next = mayInterruptIfRunning ? Phase::interrupting : Phase::cancelled;
    if (phase_.load() != Phase::fresh || !phase_.compare_exchange_strong(expected, next)) {
        return false;
    }
    StopRequest stops;
    if (mayInterruptIfRunning) {
        if (const CancellationScope* const runner = runner_.load()) {
            stops = runner->interrupt();
        }
        phase_.store(Phase::interrupted);
    }
    // A stop callback may block, so the runner and the waiters are let go first.
    const std::unique_ptr<Observers> observers = wakeWaiters();
    if (observers) {
        dependents.append(observers->links);
    }
    stops.deliver();
    tryFinally([this] { done(); },
               [&] {
                   if (observers && observers->whenCancelled) {
                       observers->whenCancelled();
                   }
               });
    return true;
}

void FutureCore::whenCancelled(Callback<void()> observer) {
    const Locked locked(waitersLock_);
    if (!observers_) {
        observers_ = std::make_unique<Observers>();
    }
    std::swap(observers_->whenCancelled, observer);
    hasWaiters_.store(true);
}

void FutureCore::dropTask(bool wasRefused, bool mayHaveRun) noexcept {
    const bool isLast = tasks_.fetch_sub(1, std::memory_order_acq_rel) == 1;
    if (!isLast || (mayHaveRun && callableReleased_.load())) {
        return;
    }
    setMark(droppedMark, !wasRefused);
    // The task of a cancelled timer goes this way, and is spared the cost of a second cancel.
    if (!wasRefused && phase_.hint() < Phase::cancelled) {
        cancelUnlessRunning(mayHaveRun);
    }
    // Refused, and no FutureTask is left to try again. Writing orders this against dropHandle().
    if (wasRefused && handles_.fetch_or(0) == linkedBit) {
        cancelUnlessRunning();
    }
    releaseCallableIfDone();
}

void FutureCore::dropHandle() noexcept {
    if (handles_.fetch_sub(oneHandle) == oneHandle + linkedBit && tasks_.load() == 0) {
        cancelUnlessRunning();
    }
}

void FutureCore::noteLink() noexcept {
    if (handles_.fetch_or(linkedBit) < oneHandle && tasks_.load() == 0) {
        cancelUnlessRunning();
    }
}

void FutureCore::cancelUnlessRunning(bool mayBeRunning) noexcept {
    // Whoever is running it by hand will complete it.
    if (!followsJdk() && (!mayBeRunning || runner_.load() == nullptr)) {
        const platform::CancelDeferred deferred;
        if (const std::exception_ptr failure = failureOf([this] { cancel(false); })) {
            reportUncaught(failure);
        }
    }
}

void FutureCore::setMark(std::uint8_t mark, bool isSet) noexcept {
    if (isSet) {
        marks_.fetch_or(mark, std::memory_order_relaxed);
    } else {
        marks_.fetch_and(static_cast<std::uint8_t>(~mark), std::memory_order_relaxed);
    }
}

void FutureCore::setException(std::exception_ptr failure) {
    if (beginCompletion()) {
        endCompletion(std::move(failure));
    }
}

void FutureCore::failWith(std::exception_ptr failure) {
    const bool excused = isExcused(failure);
    if (beginCompletion()) {
        endCompletion(std::move(failure));
        if (excused) {
            unread_.dismiss();
        }
    }
}

void FutureCore::failAs(const FutureCore* source) {
    if (source == nullptr || source->isCancelled() || !source->hasWrappedFailure()) {
        failWith(causeOf(source));
        return;
    }
    // A chain shares one exception, so that no link has to throw it to learn its message.
    auto failure = std::make_unique<const ExecutionException>(*source->failure_);
    if (beginCompletion()) {
        failure_ = std::move(failure);
        if (!isExcused(failure_->getCause())) {
            unread_.raise(failure_->getCause());
        }
        phase_.store(Phase::exceptional);
        finishCompletion();
    }
}

bool FutureCore::beginCompletion() {
    Phase expected = Phase::fresh;
    return phase_.compare_exchange_strong(expected, Phase::completing);
}

void FutureCore::endCompletion(std::exception_ptr failure) {
    const Phase outcome = failure ? Phase::exceptional : Phase::normal;
    if (failure && failureOf([&] { failure_ = std::make_unique<ExecutionException>(failure); })) {
        std::construct_at(&bareFailure_, failure);
        setMark(bareFailureMark, true);
    }
    if (failure) {
        unread_.raise(failure);
    }
    // ThreadSanitizer cannot see this reference go, so it must not be the last.
    failure = nullptr;
    phase_.store(outcome);
    finishCompletion();
}

void FutureCore::finishCompletion() {
    const std::unique_ptr<Observers> toldAfterDone = wakeWaiters();
    done();
}

std::unique_ptr<FutureCore::Observers> FutureCore::wakeWaiters() {
    // A waiter sets the flag and then reads the phase; this thread has done the opposite.
    return hasWaiters_.load() ? wakeListedWaiters() : nullptr;
}

std::unique_ptr<FutureCore::Observers> FutureCore::wakeListedWaiters() {
    platform::Wakeup wakeup;
    const Finally afterUnlock([&] { wakeup.deliver(); });
    const Locked locked(waitersLock_);
    wakeup = waiters_.wakeAllOwingLast();
    return std::move(observers_);
}

void FutureCore::releaseCallable() noexcept {
    if (!callableReleased_.exchange(true)) {
        destroyCallable();
    }
}

void FutureCore::prepareToDrop(FutureRunner* inner) const noexcept {
    if (inner != nullptr && (followsJdk() || !hasMark(droppedMark))) {
        inner->setRefused(true);
    }
}

void FutureCore::releaseCallableIfDone() noexcept {
    // A thread that becomes the runner after these reads finds the future done, and calls nothing.
    if (!callableReleased_.load() && isDone() && runner_.load() == nullptr) {
        releaseCallable();
    }
}

void FutureCore::awaitSuccess(Duration timeout, platform::Site site) {
    Phase phase = phase_.load();
    if (phase <= Phase::completing) {
        phase = awaitDone(timeout, site);
    }
    if (phase <= Phase::completing) {
        throw TimeoutException();
    }
    report(phase);
}

FutureCore::Phase FutureCore::awaitDone(Duration timeout, platform::Site site) {
    Waiter waiter;
    bool queued = false;
    const Finally leave([&] {
        if (queued) {
            removeWaiter(waiter);
        }
    });
    Deadline deadline = Deadline::never();
    for (;;) {
        const Phase phase = phase_.load();
        if (phase > Phase::completing) {
            return phase;
        }
        if (phase == Phase::completing) {
            // isDone() may have said yes already, so neither time out nor throw now.
            phase_.awaitChange(Phase::completing);
            continue;
        }
        throwIfInterrupted();
        if (timeout <= Duration::zero()) {
            return phase;
        }
        if (!queued) {
            deadline = Deadline::after(timeout);
            if (!awaitDoneAwake()) {
                ThreadRecord::current().trampoline.catchUp();
                addWaiter(waiter);
                queued = true;
            }
        } else if (deadline.hasPassed()) {
            return phase_.load();
        } else {
            waiter.block(deadline, "a future", site);
        }
    }
}

bool FutureCore::awaitDoneAwake() const {
    const auto ended = [this] { return isDone(); };
    return platform::spinUntil(ended) || (platform::isTakingTurns() && platform::yieldUntil(ended));
}

void FutureCore::addWaiter(Waiter& waiter) {
    const Locked locked(waitersLock_);
    waiters_.pushFront(waiter);
    hasWaiters_.store(true);
}

void FutureCore::removeWaiter(Waiter& waiter) {
    const Locked locked(waitersLock_);
    if (!waiter.isWoken()) {
        waiters_.remove(waiter);
    }
}

void FutureCore::report(Phase phase) const {
    if (phase >= Phase::cancelled) {
        throw CancellationException();
    }
    if (phase == Phase::exceptional) {
        unread_.dismiss();
        throw executionFailure();
    }
}

ExecutionException FutureCore::executionFailure() const {
    return hasWrappedFailure() ? *failure_ : ExecutionException(bareFailure_);
}

FutureState FutureCore::state() const {
    Phase phase = phase_.load();
    while (phase == Phase::completing) {
        phase_.awaitChange(Phase::completing);
        phase = phase_.load();
    }
    switch (phase) {
        case Phase::fresh:
            return FutureState::running;
        case Phase::normal:
            return FutureState::success;
        case Phase::exceptional:
            unread_.dismiss();
            return FutureState::failed;
        default:
            return FutureState::cancelled;
    }
}

void FutureCore::require(FutureState wanted) const {
    const FutureState actual = state();
    if (actual != wanted) {
        throw IllegalStateException(describe(actual));
    }
}

std::exception_ptr FutureCore::exceptionNow() const {
    require(FutureState::failed);
    return hasWrappedFailure() ? failure_->getCause() : bareFailure_;
}

std::exception_ptr causeOf(const FutureCore* future) {
    return future == nullptr || future->isCancelled()
               ? std::make_exception_ptr(CancellationException())
               : future->exceptionNow();
}

std::string FutureCore::toString() const {
    return describe(state());
}

std::string FutureCore::describe(FutureState state) const {
    const std::string name = "FutureTask " + std::to_string(id_.value());
    switch (state) {
        case FutureState::running:
            return name + "[Not completed]";
        case FutureState::success:
            return name + "[Completed normally]";
        case FutureState::failed:
            return name + "[Completed exceptionally: " + executionFailure().what() + "]";
        default:
            return name + "[Cancelled]";
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
