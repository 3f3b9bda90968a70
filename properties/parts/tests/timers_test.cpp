// What is particular to the scheduled pool's scenarios and model.

#include <nlohmann/json.hpp>

#include "model/part/check.hpp"
#include "model/scenario/json_file.hpp"
#include "model/timers/packed_model.hpp"
#include "testing/test_case.hpp"

namespace {

namespace timers = tpe::model::timers;

timers::Scenario schedulerFrom(const std::string& text) {
    return timers::scenarioFrom(tpe::model::JsonValue::parse(text, "a.json"));
}

std::string schedulerWith(const std::string& threads) {
    return R"({"scheduler": {"core": 1}, "threads": )" + threads + "}";
}

// Each violated property, with the fault of Java's that it is put down to.
std::string faultsFoundIn(const std::string& scenario, tpe::model::Semantics semantics) {
    std::string faults;
    const timers::PackedModel model(schedulerFrom(scenario), semantics);
    for (const auto& found : check(model).counterexamples) {
        faults += found.traced.name + ' ' + std::string(found.fault ? found.fault->id : "?") + ';';
    }
    return faults;
}

}  // namespace

TEST_CASE(SchedulerScenario, everyKeyAndCallIsWrittenAsItWasRead) {
    const std::string text = R"({
      "about": "All.", "ticks": 7, "timeouts": false,
      "scheduler": {"core": 2, "allowCoreThreadTimeOut": true, "removeOnCancel": true,
                    "continueExistingPeriodicTasksAfterShutdown": true,
                    "executeExistingDelayedTasksAfterShutdown": false},
      "threads": [["cancel C", "schedule A 0", "scheduleAtFixedRate B 1 2 throws"], [],
                  ["scheduleWithFixedDelay C 3 4", "purge", "shutdown", "shutdownNow",
                   "setCorePoolSize 0", "allowCoreThreadTimeOut false", "prestartCoreThread",
                   "setContinueExistingPeriodicTasksAfterShutdownPolicy false",
                   "setExecuteExistingDelayedTasksAfterShutdownPolicy true",
                   "setRemoveOnCancelPolicy false"]],
      "expect": {"jdk": ["NoStrandedTimer", "NoDeadlock"], "repaired": ["NoEarlyTimer"]}})";
    CPPUNIT_ASSERT_EQUAL(nlohmann::json::parse(text).dump(), jsonOf(schedulerFrom(text)).dump());
}

TEST_CASE(SchedulerScenario, spacesAndTheCaseOfWordsChangeNothing) {
    CPPUNIT_ASSERT(schedulerFrom(schedulerWith(R"([[" SCHEDULE  a 1  Throws ", "Cancel a"]])")) ==
                   schedulerFrom(schedulerWith(R"([["schedule a 1 throws", "cancel a"]])")));
}

TEST_CASE(SchedulerScenario, byDefaultTheClockReachesASecondRun) {
    const std::string threads = R"([["schedule A 4", "scheduleAtFixedRate B 2 3"]])";
    CPPUNIT_ASSERT_EQUAL(5, schedulerFrom(schedulerWith(threads)).ticks);
}

TEST_CASE(SchedulerScenario, badInputNamesItsPlaceAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {schedulerWith(R"([["execute A"]])"), "threads[0][0]: unknown call \"execute\""},
        {schedulerWith(R"([["schedule"]])"), "schedule takes a timer's name, a delay of 0 to 100"},
        {schedulerWith(R"([["schedule A"]])"), "a delay of 0 to 100 ticks, then throws"},
        {schedulerWith(R"([["schedule A 101"]])"), "a delay of 0 to 100"},
        {schedulerWith(R"([["schedule A 1s"]])"), "a delay of 0 to 100"},
        {schedulerWith(R"([["schedule A 1 2"]])"), "then throws or nothing"},
        {schedulerWith(R"([["schedule A 1 throws throws"]])"), "then throws or nothing"},
        {schedulerWith(R"([["scheduleAtFixedRate A 1 0"]])"), "a period of 1 to 100"},
        {schedulerWith(R"([["schedule A 1"], ["schedule A 2"]])"), "\"A\" is used twice"},
        {schedulerWith(R"([["cancel"]])"), "cancel takes a timer's name"},
        {schedulerWith(R"([["cancel A"]])"), "the timer \"A\" is never scheduled"},
        {schedulerWith(R"([["cancel A", "schedule A 1"]])"), "threads[0][0]: this cancel waits"},
        {schedulerWith(R"([["cancel B", "schedule A 1"], ["cancel A", "schedule B 1"]])"),
         "threads[0][0]: this cancel waits"},
        {schedulerWith(R"([["setRemoveOnCancelPolicy yes"]])"), "takes true or false"},
        {schedulerWith(R"([["setCorePoolSize -1"]])"), "a whole number from 0 to 16"},
        {schedulerWith(R"([["purge A"]])"), "purge takes no argument"},
        {schedulerWith(R"([["schedule A 0", "schedule B 0", "schedule C 0", "schedule D 0",
                            "schedule E 0", "schedule F 0", "schedule G 0", "schedule H 0",
                            "schedule I 0"]])"),
         "threads[0][8]: this timer is past the limit of 8"},
        {R"({"scheduler": {"core": 1, "max": 2}, "threads": [[]]})", "scheduler.max: unknown key"},
        {R"({"scheduler": {"core": 1}, "ticks": 101, "threads": [[]]})", "ticks"},
    };
    for (const auto& [text, cause] : cases) {
        std::string message = "accepted: " + text;
        try {
            schedulerFrom(text);
        } catch (const tpe::model::BadInput& error) {
            message = error.what();
        }
        CPPUNIT_ASSERT_MESSAGE(
            message, message.starts_with("a.json: ") && message.find(cause) != std::string::npos);
    }
}

TEST_CASE(SchedulerModel, namesJavasFaultsAndFindsNoneOnceRepaired) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {schedulerWith(R"([["schedule A 0"], ["shutdown"]])"), "NoStrandedTimer R7;"},
        {schedulerWith(R"([["schedule A 0"], ["setCorePoolSize 0"]])"), "NoStrandedTimer R13;"},
        {R"({"scheduler": {"core": 1}, "ticks": 0,
             "threads": [["schedule A 1", "shutdown", "cancel A"]]})",
         "ShutdownTerminates R8;"},
        {R"({"scheduler": {"core": 1, "removeOnCancel": true}, "ticks": 0,
             "threads": [["scheduleWithFixedDelay A 0 1", "cancel A"]]})",
         "CancelRemovesTimer R8;"},
    };
    for (const auto& [scenario, faults] : cases) {
        CPPUNIT_ASSERT_EQUAL(faults, faultsFoundIn(scenario, tpe::model::Semantics::jdk));
        CPPUNIT_ASSERT_EQUAL(std::string(),
                             faultsFoundIn(scenario, tpe::model::Semantics::repaired));
    }
}
