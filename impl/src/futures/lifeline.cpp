#include "futures/lifeline.hpp"

#include <utility>

#include "threads/thread_record.hpp"
#include "tpe/detail/out_of_memory.hpp"
#include "tpe/exceptions.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

Lifeline::Call::Call(Lifeline& lifeline)
    : lifeline_(lifeline), innermost_(ThreadRecord::current().innermostCall), outer_(innermost_) {
    if ((lifeline_.calls_.fetch_add(oneCall) & cutBit) != 0) {
        lifeline_.calls_.fetch_sub(oneCall);
        throw RejectedExecutionException("the executor has been destroyed");
    }
    innermost_ = this;
}

Lifeline::Call::~Call() {
    innermost_ = outer_;
    lifeline_.calls_.fetch_sub(oneCall);
}

std::shared_ptr<Lifeline> Lifeline::of(Executor& executor) {
    LifelineSlot& slot = executor.lifeline_;
    Lifeline* lifeline = slot.lifeline_.load();
    if (lifeline == nullptr) {
        const auto made = platform::makeShared<Lifeline>(executor);
        made->self_ = made;
        if (slot.lifeline_.compare_exchange_strong(lifeline, made.get())) {
            lifeline = made.get();
        } else {
            made->self_ = nullptr;
        }
    }
    // The last tasks of an executor may name it while it is being destroyed.
    if (slot.isCut_.load()) {
        auto refusing = platform::makeShared<Lifeline>(executor);
        refusing->calls_.store(cutBit);
        return refusing;
    }
    return lifeline->self_;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the hooks are nested
void Lifeline::cutWithoutLocks(const void* innermostHook) noexcept {
    const auto* const hook = static_cast<const LockedHook*>(innermostHook);
    if (hook == nullptr) {
        cut();
        return;
    }
    const int holds = hook->lock_.unlockFully();
    cutWithoutLocks(hook->outer_);
    hook->lock_.relock(holds);
}

void Lifeline::cut() noexcept {
    const ThreadRecord& thread = retryWhileOutOfMemory(ThreadRecord::current);
    unsigned own = cutBit;
    for (const Call* call = thread.innermostCall; call != nullptr; call = call->outer_) {
        own += &call->lifeline_ == this ? oneCall : 0;
    }
    calls_.fetch_add(cutBit);
    // After exit() in a task, a call may be waiting for that task.
    for (unsigned calls = calls_.load(); calls != own && !thread.isExitingInTask();
         calls = calls_.load()) {
        calls_.awaitChange(calls);
    }
}

void LifelineSlot::cut() noexcept {
    if (isCut_.exchange(true)) {
        return;
    }
    Lifeline* const lifeline = lifeline_.load();
    if (lifeline != nullptr && !platform::areThreadsGone()) {
        lifeline->cutWithoutLocks(platform::OsThread::currentSlot());
    }
}

void LifelineSlot::reset() noexcept {
    cut();
    if (Lifeline* const lifeline = lifeline_.exchange(nullptr)) {
        const std::shared_ptr<Lifeline> last = std::move(lifeline->self_);
    }
    isCut_.store(false);
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
