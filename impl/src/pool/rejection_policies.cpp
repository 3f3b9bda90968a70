#include "tpe/rejection_policies.hpp"

#include <memory>
#include <optional>
#include <string>

#include "pool/pool.hpp"
#include "threads/thread_record.hpp"
#include "tpe/thread_pool_executor.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace {

// On a queue that can hold a task, a round is fruitless only if workers empty it just before the
// poll and others fill it just after. This many in a row mean that it refuses whatever it holds.
constexpr int mostFruitlessRounds = 100'000;

std::string rejectionOf(const Task& task) {
    return "Task " + std::to_string(task.id().value()) + " rejected";
}

void runOnCaller(Task& task, const detail::Pool& pool) {
    const detail::InTask inTask(detail::ThreadRecord::current());
    std::optional<detail::CancellationScope> scope;
    if (pool.isRepaired()) {
        scope.emplace();
    }
    task.run();
}

bool discardOldest(detail::Pool& pool) {
    const std::optional<Task> oldest = pool.fields().workQueue->poll();
    if (oldest) {
        pool.countDiscardedTask();
    }
    return oldest.has_value();
}

}  // namespace

// A policy owns its task, so that a task which it does not pass on ends with the call.
// NOLINTBEGIN(performance-unnecessary-value-param)

void AbortPolicy::operator()(Task task, ThreadPoolExecutor& pool) const {
    throw RejectedExecutionException(rejectionOf(task) + " from " + pool.toString());
}

void CallerRunsPolicy::operator()(Task task, ThreadPoolExecutor& pool) const {
    detail::Pool& state = detail::poolOf(pool);
    if (!state.isShutdown()) {
        runOnCaller(task, state);
    } else {
        state.countDiscardedTask();
    }
}

void DiscardPolicy::operator()(Task /*task*/, ThreadPoolExecutor& pool) const {
    detail::poolOf(pool).countDiscardedTask();
}

// Java recurses through execute(), and overflows its stack on a saturated hand-off queue.
void DiscardOldestPolicy::operator()(Task task, ThreadPoolExecutor& pool) const {
    // The task that is discarded may be the handle's last owner.
    const std::shared_ptr<detail::Pool> state = detail::poolOf(pool).shared_from_this();
    const int patience = state->queueIsHandOff() ? 1 : mostFruitlessRounds;
    int fruitlessRounds = 0;
    while (!state->isShutdown()) {
        if (fruitlessRounds == patience) {
            throw RejectedExecutionException(rejectionOf(task) +
                                             ": the pool is saturated, and no task is queued");
        }
        fruitlessRounds = discardOldest(*state) ? 0 : fruitlessRounds + 1;
        // Repair R2: a shutdown may have come since the check, and be waiting for this very task.
        if (state->isRepaired()) {
            state->tryTerminate();
        }
        if (state->executeUnlessRefused(task)) {
            return;
        }
    }
    state->countDiscardedTask();
}

void BlockPolicy::operator()(Task task, ThreadPoolExecutor& pool) const {
    // The handle may be destroyed during the wait.
    const std::shared_ptr<detail::Pool> state = detail::poolOf(pool).shared_from_this();
    switch (state->executeWhenThereIsRoom(task, timeout)) {
        case detail::Admission::accepted:
            return;
        case detail::Admission::wouldDeadlock:
            runOnCaller(task, *state);
            return;
        case detail::Admission::shutDown:
            throw RejectedExecutionException(rejectionOf(task) + ": the pool is shut down");
        case detail::Admission::timedOut:
            throw RejectedExecutionException(rejectionOf(task) + ": the wait for room timed out");
        case detail::Admission::noWorker:
            throw RejectedExecutionException(rejectionOf(task) +
                                             ": the pool has no worker, and can start none");
    }
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace TPE_PLATFORM
}  // namespace tpe
