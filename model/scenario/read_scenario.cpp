#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <set>

#include "model/scenario/json_file.hpp"
#include "model/scenario/kind.hpp"
#include "model/scenario/scenario.hpp"
#include "model/scenario/script.hpp"
#include "model/scenario/spelling.hpp"
#include "model/scenario/vocabulary.hpp"

namespace tpe::model {
namespace {

constexpr int formatVersion = 1;

int wholeNumber(const JsonValue& value, int least, int most = std::numeric_limits<int>::max()) {
    return static_cast<int>(value.wholeNumber(least, most));
}

void readQueue(const JsonValue& value, PoolSettings& pool) {
    if (!value.isText()) {
        pool.queue = QueueKind::bounded;
        pool.capacity = wholeNumber(value, 1);
    } else if (const auto kind = findSpelling(value.text(), detail::queueNames)) {
        pool.queue = static_cast<QueueKind>(*kind);
    } else {
        value.fail(fmt::format(R"(expected "unbounded", "handoff" or a capacity, found {})",
                               quote(value.text())));
    }
}

PoolSettings readPool(const JsonValue& value) {
    value.allowOnly({"core", "max", "queue", "policy", "allowCoreThreadTimeOut"});
    PoolSettings pool;
    pool.core = wholeNumber(value.required("core"), 0);
    pool.max = wholeNumber(value.required("max"), 1);
    if (pool.core > pool.max) {
        value.required("core").fail(fmt::format("core {} is above max {}", pool.core, pool.max));
    }
    if (const auto queue = value.optional("queue")) {
        readQueue(*queue, pool);
    }
    if (const auto policy = value.optional("policy")) {
        pool.policy = static_cast<Policy>(policy->oneOf(detail::policyNames));
    }
    if (const auto allow = value.optional("allowCoreThreadTimeOut")) {
        pool.allowCoreThreadTimeOut = allow->boolean();
    }
    return pool;
}

Faults readFaults(const JsonValue& value) {
    std::vector<std::string_view> keys;
    std::ranges::transform(detail::faultNames, std::back_inserter(keys), &detail::FaultName::name);
    value.allowOnly(keys);
    Faults faults;
    for (const auto& [name, count] : detail::faultNames) {
        if (const auto times = value.optional(std::string(name))) {
            faults.*count = wholeNumber(*times, 0, maxFaults);
        }
    }
    return faults;
}

std::vector<Property> readProperties(const std::optional<JsonValue>& list) {
    if (!list) {
        return {};
    }
    std::vector<std::string_view> names;
    for (Property property : allProperties()) {
        names.push_back(nameOf(property));
    }
    std::set<Property> properties;
    for (const JsonValue& name : list->elements()) {
        properties.insert(static_cast<Property>(name.oneOf(names)));
    }
    return {properties.begin(), properties.end()};
}

Expectations readExpectations(const JsonValue& value) {
    value.allowOnly({"jdk", "repaired"});
    return {.jdk = readProperties(value.optional("jdk")),
            .repaired = readProperties(value.optional("repaired"))};
}

// The arguments of one call as written.
class CallText {
public:
    explicit CallText(const JsonValue& value) : value_(value), words_(value, detail::callNames) {}

    CallKind kind() const { return static_cast<CallKind>(words_.call()); }

    TaskSpec newTask() const {
        constexpr std::string_view usage =
            "a task's name, then throws, blocks, cancelled or nothing";
        const std::vector<std::string>& arguments = words_.arguments();
        words_.expect(arguments.size() == 1 || arguments.size() == 2, usage);
        requireName(value_, arguments[0], "task");
        const std::size_t behaviour =
            arguments.size() == 1 ? 0 : words_.oneOf(1, detail::behaviourNames, usage);
        return {.name = arguments[0], .behaviour = static_cast<TaskBehaviour>(behaviour)};
    }

    const std::string& taskName() const { return onlyArgument("a task's name"); }

    int size() const { return number("a whole number that fits 32 bits"); }

    int numberBetween(int least, int most) const {
        const std::string usage = fmt::format("a whole number from {} to {}", least, most);
        const int found = number(usage);
        words_.expect(found >= least && found <= most, usage);
        return found;
    }

    bool flag() const {
        constexpr std::string_view usage = "true or false";
        words_.expect(words_.arguments().size() == 1, usage);
        return words_.truthOf(0, usage);
    }

    void expectNoArgument() const { words_.expect(words_.arguments().empty(), "no argument"); }

private:
    const std::string& onlyArgument(std::string_view usage) const {
        words_.expect(words_.arguments().size() == 1, usage);
        return words_.arguments().front();
    }

    int number(std::string_view usage) const {
        const std::string& word = onlyArgument(usage);
        const char* end = word.data() + word.size();
        int found = 0;
        const auto [stop, error] = std::from_chars(word.data(), end, found);
        words_.expect(error == std::errc() && stop == end, usage);
        return found;
    }

    JsonValue value_;
    CallWords words_;
};

std::optional<int> findTask(const std::vector<TaskSpec>& tasks, const std::string& name) {
    const auto found = std::ranges::find(tasks, name, &TaskSpec::name);
    return found == tasks.end() ? std::nullopt : std::optional<int>(found - tasks.begin());
}

// Reads "threads" and "tasks" into a scenario that has its pool.
class CallReader {
public:
    CallReader(const JsonValue& file, Scenario& scenario)
        : scenario_(scenario),
          threads_(callsByThread(file.required("threads"), maxClients, maxCallsPerClient)),
          callsOfTasks_(file.optional("tasks")) {}

    // Tasks are read before calls, because a remove may stand before its execute.
    void read() {
        std::vector<TaskSpec>& tasks = scenario_.tasks;
        for (const std::vector<JsonValue>& thread : threads_) {
            addTasksOf(thread);
        }
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows
        for (std::size_t task = 0; callsOfTasks_ && task < tasks.size(); ++task) {
            if (const auto calls = callsOfTasks_->optional(tasks[task].name)) {
                addTasksOf(elementsUpTo(*calls, maxCallsPerClient, "calls"));
            }
        }
        for (const std::vector<JsonValue>& thread : threads_) {
            std::vector<Call>& calls = scenario_.threads.emplace_back();
            for (const JsonValue& call : thread) {
                calls.push_back(readCall(call));
            }
        }
        if (callsOfTasks_) {
            readCallsOfTasks();
        }
    }

private:
    void addTasksOf(const std::vector<JsonValue>& calls) {
        for (const JsonValue& value : calls) {
            const CallText text(value);
            if (text.kind() != CallKind::execute) {
                continue;
            }
            TaskSpec task = text.newTask();
            if (findTask(scenario_.tasks, task.name)) {
                value.fail(fmt::format("the task name {} is used twice", quote(task.name)));
            }
            if (scenario_.tasks.size() == maxTasks) {
                value.fail(fmt::format("this task is past the limit of {} tasks", maxTasks));
            }
            scenario_.tasks.push_back(std::move(task));
        }
    }

    void readCallsOfTasks() {
        std::size_t callers = threads_.size();
        for (const auto& [name, calls] : callsOfTasks_->members()) {
            TaskSpec& task = taskAt(submittedTask(name, calls));
            for (const JsonValue& value : calls.elements()) {
                task.calls.push_back(readCall(value));
                requireFitForATask(task.calls.back(), value);
            }
            if (task.calls.empty()) {
                continue;
            }
            if (task.behaviour == TaskBehaviour::cancelled) {
                calls.fail("a cancelled task makes no calls");
            }
            if (++callers > maxClients) {
                calls.fail(fmt::format("threads and tasks that make calls are past the limit of {}",
                                       maxClients));
            }
        }
    }

    // Either wait would take an interrupt that the pool has meant for the calling task.
    void requireFitForATask(const Call& call, const JsonValue& value) {
        if (call.kind == CallKind::awaitTermination) {
            value.fail("a task cannot call awaitTermination, since the pool waits for the task");
        }
        if (call.kind == CallKind::execute && scenario_.pool.policy == Policy::callerRuns &&
            taskAt(call.task).behaviour == TaskBehaviour::blocks) {
            value.fail("under callerRuns, a task cannot execute one that blocks");
        }
    }

    Call readCall(const JsonValue& value) const {
        const CallText text(value);
        const CallKind kind = text.kind();
        switch (kind) {
            case CallKind::execute:
                return {.kind = kind, .task = submittedTask(text.newTask().name, value)};
            case CallKind::remove:
                return {.kind = kind, .task = submittedTask(text.taskName(), value)};
            case CallKind::setCorePoolSize:
            case CallKind::setMaximumPoolSize:
                return {.kind = kind, .size = text.size()};
            case CallKind::setKeepAliveTime:
                return {.kind = kind, .size = text.numberBetween(-maxKeepAlive, maxKeepAlive)};
            case CallKind::allowCoreThreadTimeOut:
                return {.kind = kind, .allow = text.flag()};
            case CallKind::interrupt:
                return {.kind = kind, .target = closingThread(text, value)};
            default:
                text.expectNoArgument();
                return {.kind = kind};
        }
    }

    int submittedTask(const std::string& name, const JsonValue& place) const {
        const auto task = findTask(scenario_.tasks, name);
        if (!task) {
            place.fail(fmt::format("the task {} is never submitted", quote(name)));
        }
        return *task;
    }

    int closingThread(const CallText& text, const JsonValue& place) const {
        const int target = text.numberBetween(0, static_cast<int>(threads_.size()) - 1);
        const auto closes = [](const JsonValue& call) {
            return Call{.kind = CallText(call).kind()}.closes();
        };
        if (std::ranges::none_of(threads_[static_cast<std::size_t>(target)], closes)) {
            place.fail(fmt::format(
                "only close and destroy can be interrupted, and threads[{}] calls neither",
                target));
        }
        return target;
    }

    TaskSpec& taskAt(int index) { return scenario_.tasks[static_cast<std::size_t>(index)]; }

    Scenario& scenario_;
    std::vector<std::vector<JsonValue>> threads_;
    std::optional<JsonValue> callsOfTasks_;
};

}  // namespace

Scenario scenarioFrom(const JsonValue& value, std::string_view taker) {
    requirePoolScenario(value, taker);
    if (const auto version = value.optional("version")) {
        version->requireVersionUpTo(formatVersion);
    }
    value.allowOnly(
        {"version", "about", "pool", "timeouts", "faults", "threads", "tasks", "expect"});
    Scenario scenario;
    if (const auto about = value.optional("about")) {
        scenario.about = about->text();
    }
    scenario.pool = readPool(value.required("pool"));
    if (const auto timeouts = value.optional("timeouts")) {
        scenario.timeouts = timeouts->boolean();
    }
    if (const auto faults = value.optional("faults")) {
        scenario.faults = readFaults(*faults);
    }
    CallReader(value, scenario).read();
    if (const auto expect = value.optional("expect")) {
        scenario.expect = readExpectations(*expect);
    }
    return scenario;
}

Scenario readScenario(const std::string& path, std::string_view taker) {
    return scenarioFrom(JsonValue::read(path), taker);
}

Scenario parseScenario(std::string_view text, const std::string& nameForMessages) {
    return scenarioFrom(JsonValue::parse(text, nameForMessages));
}

}  // namespace tpe::model
