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

    explicit OfSubmit(Ref<FutureCore>&& future) : FutureRunner(std::move(future), Origin::submit) {}
};

// With no other future inside, an Offer has nothing to look for.
class FutureRunner::OfPlainSubmit : public OfSubmit {
public:
    using HoldsNoFutureTask = void;
    using OfSubmit::OfSubmit;
};

Task FutureRunner::taskFor(FutureCore& future) {
    future.addTask();
    return taskOfSubmit(refTo(future));
}

Task FutureRunner::firstTaskFor(FutureCore& future) {
    future.addFirstTask();
    return taskOfSubmit(refToUnshared(future));
}

inline Task FutureRunner::taskOfSubmit(Ref<FutureCore> future) {
    const TaskId id = future->id();
    return future->innerRunner() == nullptr
               ? TaskAccess::withId(id, OfPlainSubmit(std::move(future)))
               : TaskAccess::withId(id, OfSubmit(std::move(future)));
}

Task FutureRunner::taskForFutureTask(FutureCore& future) {
    future.addTask();
    Task task = TaskAccess::withId(future.id(), FutureRunner(refTo(future), Origin::futureTask));
    TaskAccess::futureRunnerOf(task)->hasNeverMoved_ = true;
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
    return runner != nullptr ? taskForFutureTask(runner->future()) : Task();
}

void setRefused(const Task& task, bool refused) noexcept {
    if (FutureRunner* const runner = FutureRunner::ofFutureTaskIn(task)) {
        runner->setRefused(refused);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
