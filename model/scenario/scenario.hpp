#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/scenario/bad_input.hpp"
#include "model/scenario/property.hpp"

namespace tpe::model {

inline constexpr int maxClients = 16;
inline constexpr int maxCallsPerClient = 128;
inline constexpr int maxTasks = 64;
inline constexpr int maxFaults = 100;

// Keep-alives have no unit. What matters is which of two is shorter, and whether one is 0.
inline constexpr int initialKeepAlive = 60;
inline constexpr int maxKeepAlive = 1'000'000;

enum class Semantics { jdk, repaired };
enum class QueueKind { unbounded, handoff, bounded };
enum class Policy { abort, callerRuns, discard, discardOldest };

struct PoolSettings {
    int core = 1;
    int max = 1;
    QueueKind queue = QueueKind::unbounded;
    int capacity = 0;  // Of a bounded queue.
    Policy policy = Policy::abort;
    bool allowCoreThreadTimeOut = false;

    bool operator==(const PoolSettings&) const = default;
};

// How many times each way of making a thread may fail, and each hook may throw.
struct Faults {
    int threadFactory = 0;  // The factory returns no thread.
    int threadStart = 0;    // Starting the thread throws.
    int beforeExecute = 0;
    int afterExecute = 0;
    int terminated = 0;

    bool operator==(const Faults&) const = default;
};

enum class CallKind {
    execute,
    remove,
    shutdown,
    shutdownNow,
    awaitTermination,
    setCorePoolSize,
    setMaximumPoolSize,
    allowCoreThreadTimeOut,
    prestartCoreThread,
    setKeepAliveTime,
    purge,
    close,
    destroy,
    interrupt,
};

struct Call {
    CallKind kind = CallKind::shutdown;
    int task = 0;        // execute, remove: an index into Scenario::tasks.
    int size = 0;        // The setters of a size or the keep-alive: even a number that throws.
    bool allow = false;  // allowCoreThreadTimeOut.
    int target = 0;      // interrupt: an index into Scenario::threads.

    bool closes() const { return kind == CallKind::close || kind == CallKind::destroy; }
    bool operator==(const Call&) const = default;
};

// To the pool, a cancelled task is one that returns and that purge removes.
enum class TaskBehaviour { returns, throws, blocks, cancelled };

struct TaskSpec {
    std::string name;
    TaskBehaviour behaviour = TaskBehaviour::returns;
    std::vector<Call> calls{};  // It makes these on its own pool first.

    bool operator==(const TaskSpec&) const = default;
};

// The properties known to be violated, sorted.
struct Expectations {
    std::vector<Property> jdk;
    std::vector<Property> repaired;

    const std::vector<Property>& under(Semantics semantics) const {
        return semantics == Semantics::jdk ? jdk : repaired;
    }
    bool operator==(const Expectations&) const = default;
};

// A pool, and the calls that client threads make on it. Each task is executed exactly once.
struct Scenario {
    std::string about;
    PoolSettings pool;
    bool timeouts = true;
    Faults faults;
    // The reader lists them thread by thread, in order of execution, and then task by task.
    std::vector<TaskSpec> tasks;
    std::vector<std::vector<Call>> threads;
    Expectations expect;

    // Those of the threads, and then those of the tasks.
    std::vector<Call> allCalls() const;
    bool makesCall(CallKind kind) const;
    bool operator==(const Scenario&) const = default;
};

class JsonValue;

// These throw BadInput. Its message names `taker` if the scenario is of another kind.
Scenario readScenario(const std::string& path, std::string_view taker = "this command");
Scenario parseScenario(std::string_view text, const std::string& nameForMessages);
// For a scenario inside another file.
Scenario scenarioFrom(const JsonValue& value, std::string_view taker = "this command");

// What the readers read back, as a value and as a file's text. Keys that have their default value
// are left out.
nlohmann::json jsonOf(const Scenario& scenario);
std::string toJson(const Scenario& scenario);

// As in a file: "execute A throws".
std::string toString(const Call& call, const Scenario& scenario);

std::string_view nameOf(Semantics semantics);
std::string_view nameOf(QueueKind kind);
std::string_view nameOf(Policy policy);
std::string_view nameOf(CallKind kind);
std::string_view nameOf(TaskBehaviour behaviour);

}  // namespace tpe::model
