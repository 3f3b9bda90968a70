#include "tpe/detail/future_runner.hpp"

#include "threads/cancellation_scope.hpp"
#include "tpe/detail/offer.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Only the runner of a FutureTask has to notice that it moves.
class FutureRunner::OfSubmit : public FutureRunner {
public:
    using IsTriviallyRelocatable = void;

    explicit OfSubmit(std::shared_ptr<FutureCore>&& future)
        : FutureRunner(std::move(future), Origin::submit) {}
};

Task FutureRunner::taskFor(std::shared_ptr<FutureCore> future, Origin origin) {
    const TaskId id = future->id();
    Task task = origin == Origin::submit
                    ? TaskAccess::withId(id, OfSubmit(std::move(future)))
                    : TaskAccess::withId(id, FutureRunner(std::move(future), origin));
    if (origin == Origin::futureTask) {
        TaskAccess::futureRunnerOf(task)->hasNeverMoved_ = true;
    }
    return task;
}

void FutureRunner::operator()() {
    mayHaveRun_ = true;
    const CancellationScope scope;
    future_->run();
}

FutureRunner* FutureRunner::ofFutureTaskIn(const Task& task) noexcept {
    FutureRunner* runner = TaskAccess::futureRunnerOf(task);
    while (runner != nullptr && runner->origin_ != Origin::futureTask) {
        runner = runner->inner();
    }
    return runner;
}

Task FutureRunner::standInFor(const Task& task) {
    const FutureRunner* const runner = ofFutureTaskIn(task);
    return runner != nullptr ? taskFor(runner->future_, Origin::futureTask) : Task();
}

void setRefused(const Task& task, bool refused) noexcept {
    if (FutureRunner* const runner = FutureRunner::ofFutureTaskIn(task)) {
        runner->setRefused(refused);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
