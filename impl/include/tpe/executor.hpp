#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "tpe/detail/lifeline_slot.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

class Executor;

namespace detail {
// The future's task, or what the executor's newTaskFor() makes of it. No other thread may know
// the future yet.
Task taskToExecute(Executor& executor, FutureCore& future);
}  // namespace detail

class Executor {
public:
    virtual ~Executor() = default;

    // Throws RejectedExecutionException, or does what the executor's handler says, if the task
    // cannot be accepted.
    virtual void execute(Task task) = 0;

    // Only here to explain, at compile time, why an argument is no task.
    template <class F>
        requires(!std::is_convertible_v<F, Task>)
    void execute(F&& /*task*/) {
        detail::requireTaskCallable<F>();
    }

protected:
    Executor() = default;
    Executor(const Executor&) = default;
    Executor& operator=(const Executor&) = default;

    // Gets the task of each future that submit, invokeAll, invokeAny or a completion service makes,
    // and returns what execute() is to run in its place.
    virtual Task newTaskFor(Task&& task) { return std::move(task); }

    // Continuations that become due from now on are rejected, and those that other threads are
    // handing over are waited for. A destructor calls it while execute() still works.
    void refuseContinuations() noexcept { lifeline_.cut(); }

private:
    friend class UnconfigurableExecutorService;
    friend Task detail::taskToExecute(Executor& executor, detail::FutureCore& future);
    friend class detail::Lifeline;

    detail::LifelineSlot lifeline_;
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
