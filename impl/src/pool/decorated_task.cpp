#include "pool/decorated_task.hpp"

#include <utility>

#include "tpe/detail/finally.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/detail/out_of_memory.hpp"
#include "tpe/detail/timer.hpp"
#include "tpe/executor.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

namespace {

class DecoratedRunner {
public:
    DecoratedRunner(Task own, Task decoration)
        : own_(std::move(own)), decoration_(std::move(decoration)) {}

    void operator()() {
        FutureCore& future = futureRunner()->future();
        if (const std::exception_ptr failure = failureOf([this] { decoration_.run(); })) {
            if (future.isDone()) {
                std::rethrow_exception(failure);
            }
            future.setException(failure);
        }
        // Only now, so that the decoration's runs do not overlap either.
        if (Timer* const timer = future.timer(); timer != nullptr && timer->isDecorated) {
            timer->requeueDecorated(future, decoration_);
        }
    }

    [[nodiscard]] int priority() const {
        return (TaskAccess::hasPriority(decoration_) ? decoration_ : own_).priority();
    }
    [[nodiscard]] Duration getDelay() const {
        return (TaskAccess::hasDelay(decoration_) ? decoration_ : own_).getDelay();
    }
    [[nodiscard]] void* wrappedTarget(const std::type_info& type) const noexcept {
        void* const outer = decoration_.wrappedTarget(type);
        return outer != nullptr ? outer : own_.wrappedTarget(type);
    }
    [[nodiscard]] FutureRunner* futureRunner() noexcept { return TaskAccess::futureRunnerOf(own_); }

private:
    // Never run. The one that is run is out of sight, inside the decoration.
    Task own_;
    Task decoration_;
};

}  // namespace

Task decoratedTask(FutureCore& future, Task&& decoration) {
    Task own = FutureRunner::taskFor(future);
    if (!decoration) {
        return own;
    }
    const TaskId id = own.id();
    DecoratedRunner runner(std::move(own), std::move(decoration));
    // A periodic task comes here between its runs, where nobody could be told of a failure.
    return retryWhileOutOfMemory([&] { return TaskAccess::withId(id, std::move(runner)); });
}

Task taskToExecute(Executor& executor, FutureCore& future) {
    Task task = executor.newTaskFor(FutureRunner::firstTaskFor(future));
    if (task.id() != future.id()) {
        if (!task) {
            throwEmptyArgument("the result of newTaskFor");
        }
        task = decoratedTask(future, std::move(task));
    }
    return task;
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
