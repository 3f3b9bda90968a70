#pragma once

// What the tests of continuations and coroutines share.

#include <deque>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include "support/pools.hpp"
#include "tpe/executor.hpp"
#include "tpe/future_task.hpp"

namespace tpe::testing {

class InlineExecutor : public Executor {
public:
    void execute(Task task) override { task.run(); }
};

// Keeps its tasks until the test runs or drops them.
class ManualExecutor : public Executor {
public:
    void execute(Task task) override { tasks.push_back(std::move(task)); }

    void runAll() {
        for (; !tasks.empty(); tasks.pop_front()) {
            tasks.front().run();
        }
    }

    std::deque<Task> tasks;
};

// A future that waits for the test to run, fail or cancel it.
inline FutureTask<int> pending(int result = 1) {
    return FutureTask<int>([result] { return result; });
}

inline Future<int> ready(int result) {
    FutureTask<int> future = pending(result);
    future.run();
    return future;
}

// Each type of callable costs compile time, so most continuations are of this one.
using Map = std::function<int(int)>;

inline const Map plusOne = [](int number) { return number + 1; };

inline std::exception_ptr noLuck() {
    return std::make_exception_ptr(std::domain_error("no luck"));
}

// "running", "cancelled", the message of its exception, or its result.
inline std::string outcomeOf(const Future<int>& future) {
    switch (future.state()) {
        case FutureState::running:
            return "running";
        case FutureState::cancelled:
            return "cancelled";
        case FutureState::failed:
            return whatOf(future.exceptionNow());
        default:
            return std::to_string(future.resultNow());
    }
}

// The outcome of a future that depends on a cancelled one.
inline constexpr const char* failedByCancel = "the task was cancelled";

// TPE_CHAIN_LINKS in the environment, or else just enough to overflow the small stack.
[[nodiscard]] int linksInAChain();
// Runs `body` on a thread with a stack of 256 KiB.
void onSmallStack(const std::function<void()>& body);

using ChainLink = std::function<Future<int>(const Future<int>&)>;

// A chain in which each link adds one succeeds, fails, is cancelled and is dropped.
void assertChainIsFlat(const ChainLink& link);

}  // namespace tpe::testing
