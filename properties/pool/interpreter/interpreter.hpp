#pragma once

// Makes a scenario's calls on a pool. It is compiled for both platforms: the simulated runs and the
// stress runs differ only in the tasks that they supply, and in what they do with each result.

#include <memory>
#include <stdexcept>
#include <vector>

#include "model/scenario/scenario.hpp"
#include "tpe/thread_pool_executor.hpp"

namespace tpe::interpreter {

// What a task throws when the scenario says that it does.
struct TaskFailure : std::runtime_error {
    TaskFailure() : runtime_error("the scenario makes this task throw") {}
};

struct HookFailure : std::runtime_error {
    HookFailure() : runtime_error("the scenario makes this hook throw") {}
};

// A task that purge() takes for a cancelled future. `body` stands for the run that does nothing.
Task asCancelled(Task body);

std::shared_ptr<BlockingQueue<Task>> queueFor(const model::PoolSettings& settings);
RejectedExecutionHandler handlerFor(model::Policy policy);

// The ways in which a scenario can make a call end. None of them ends the calling thread.
enum class Ending {
    returned,
    rejected,
    // The value does not fit the pool's other settings.
    badArgument,
    // A task that was not queued by then is gone.
    threadDidNotStart,
    // The task ran on its caller.
    taskThrew,
    // It was terminated(). A task that was not queued by then is gone.
    hookThrew,
    interrupted,
};

struct CallResult {
    Ending ending = Ending::returned;
    // The tasks that remove() or shutdownNow() took out of the queue, by number.
    std::vector<int> takenBack{};
};

class Interpreter {
public:
    // `tasks` has one task for each of the scenario's, in the same order.
    Interpreter(ThreadPoolExecutor& pool, std::vector<Task> tasks);

    // Any thread may call it. `timeout` is for awaitTermination. An exception that is no Ending
    // passes through. `interrupt` is no call on the pool, and is left to whoever has the threads.
    CallResult make(const model::Call& call, Duration timeout);

private:
    std::vector<int> dispatch(const model::Call& call, Duration timeout);
    [[nodiscard]] std::vector<int> numbersOf(const std::vector<Task>& tasks) const;

    ThreadPoolExecutor& pool_;
    Duration initialKeepAlive_;
    std::vector<Task> unsubmitted_;
    std::vector<TaskId> ids_;
};

}  // namespace tpe::interpreter
