#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "model/scenario/json_file.hpp"
#include "model/scenario/scenario.hpp"

namespace tpe::model::future {

inline constexpr int mostFutures = 8;
inline constexpr int mostClients = 7;
inline constexpr int mostCalls = 16;

enum class Method {
    // Runs the future's task on the caller, as CallerRunsPolicy does.
    execute,
    run,
    runAndReset,
    set,
    setException,
    cancel,
    get,
    isDone,
    interrupt,
    // Destroys the future's task unrun, as DiscardPolicy does.
    drop,
    // The worker's only one: it runs the future's task, and goes back to its queue.
    work,
};

struct FutureCall {
    Method method = Method::get;
    int future = 0;  // An index into the scenario's futures. `interrupt` has none.
    int client = 0;  // Whom `interrupt` interrupts.
    bool mayInterrupt = false;
    bool isTimed = false;
};

// Some FutureTasks, and the calls that threads make on them.
struct FutureScenario {
    std::string about;
    std::vector<TaskSpec> futures;
    // The clients, and then the worker if there is one.
    std::vector<std::vector<FutureCall>> threads;
    bool hasWorker = false;
    // The numbers of the properties that are known to be violated.
    std::vector<std::size_t> expectedOfJdk;
    std::vector<std::size_t> expectedOfRepaired;

    [[nodiscard]] int threadCount() const { return static_cast<int>(threads.size()); }
    [[nodiscard]] int clientCount() const { return threadCount() - (hasWorker ? 1 : 0); }
    [[nodiscard]] int futureCount() const { return static_cast<int>(futures.size()); }
    [[nodiscard]] const TaskSpec& future(int index) const {
        return futures[static_cast<std::size_t>(index)];
    }
    [[nodiscard]] const std::vector<FutureCall>& callsOf(int thread) const {
        return threads[static_cast<std::size_t>(thread)];
    }
    // "client0", "worker"
    [[nodiscard]] std::string threadName(int thread) const;
    // Whether the thread calls that method of that future.
    [[nodiscard]] bool makes(int thread, Method method, int future) const;
};

// Throws BadInput.
FutureScenario futureScenarioFrom(const JsonValue& value);
nlohmann::json jsonOf(const FutureScenario& scenario);

// As in a file: "cancel A true".
std::string toString(const FutureCall& call, const FutureScenario& scenario);

}  // namespace tpe::model::future
