#include "model/scenario/scenario.hpp"

#include <sys/stat.h>

#include <fstream>
#include <thread>

#include "model/scenario/json_file.hpp"
#include "model/scenario/read_file.hpp"
#include "model/tests/scratch_folder.hpp"
#include "testing/test_case.hpp"

using namespace tpe::model;

namespace {

constexpr std::string_view everything = R"({
  "about": "Every \"key\" and call.",
  "pool": {"core": 1, "max": 2147483647, "queue": 3, "policy": "discardOldest", "allowCoreThreadTimeOut": true},
  "timeouts": false,
  "faults": {"threadFactory": 1, "threadStart": 2},
  "threads": [["remove C", "execute A", "execute B throws"], [], ["execute C blocks", "shutdown", "shutdownNow", "awaitTermination", "setCorePoolSize -1", "setMaximumPoolSize 0", "allowCoreThreadTimeOut true", "prestartCoreThread"]],
  "expect": {"jdk": ["NoLostTask", "CoreAtMostMax"], "repaired": ["NoLostTask"]}
}
)";

std::string withThreads(const std::string& threads) {
    return R"({"pool": {"core": 1, "max": 1}, "threads": )" + threads + "}";
}

std::string withPool(const std::string& members) {
    return R"({"pool": {)" + members + R"(}, "threads": [[]]})";
}

std::string listOf(int count, const std::string& item) {
    std::string list = "[" + item;
    for (int index = 1; index < count; ++index) {
        list += "," + item;
    }
    return list + "]";
}

std::string distinctTasks(int count) {
    std::string calls = R"([["shutdown")";
    for (int task = 0; task < count; ++task) {
        calls += R"(, "execute T)" + std::to_string(task) + '"';
    }
    return calls + "]]";
}

template <typename Read>
void assertRefused(const Read& read, const std::string& expected) {
    try {
        read();
    } catch (const BadInput& error) {
        CPPUNIT_ASSERT_EQUAL(expected, std::string(error.what()).substr(0, expected.size()));
        return;
    }
    CPPUNIT_FAIL("accepted, instead of: " + expected);
}

}  // namespace

TEST_CASE(ScenarioFile, readsEveryKeyAndCall) {
    const Scenario scenario = parseScenario(everything, "a.json");
    const PoolSettings pool{1, 2147483647, QueueKind::bounded, 3, Policy::discardOldest, true};
    CPPUNIT_ASSERT(scenario.pool == pool);
    CPPUNIT_ASSERT(scenario.faults == (Faults{.threadFactory = 1, .threadStart = 2}));
    CPPUNIT_ASSERT(scenario.tasks[2] == (TaskSpec{"C", TaskBehaviour::blocks}));
    CPPUNIT_ASSERT(scenario.threads[0][0] == (Call{.kind = CallKind::remove, .task = 2}));
    CPPUNIT_ASSERT(parseScenario(toJson(scenario), "written") == scenario);
}

TEST_CASE(ScenarioFile, readsHooksAndTheCallsOfTasks) {
    const Scenario scenario = parseScenario(
        withThreads(R"([["remove C", "execute A", "close"], ["interrupt 0", "destroy"]],
            "faults": {"beforeExecute": 1, "afterExecute": 2, "terminated": 3},
            "tasks": {"B": ["execute C cancelled", "purge"], "A": ["execute B", "setKeepAliveTime 0"]})"),
        "a.json");
    CPPUNIT_ASSERT(scenario.faults ==
                   (Faults{.beforeExecute = 1, .afterExecute = 2, .terminated = 3}));
    CPPUNIT_ASSERT(scenario.tasks[2] == (TaskSpec{"C", TaskBehaviour::cancelled}));
    CPPUNIT_ASSERT(scenario.tasks[1].calls ==
                   (std::vector<Call>{{CallKind::execute, 2}, {CallKind::purge}}));
    CPPUNIT_ASSERT(parseScenario(toJson(scenario), "written") == scenario);
}

TEST_CASE(ScenarioFile, isWrittenWithoutItsDefaults) {
    CPPUNIT_ASSERT_EQUAL(std::string(R"({
  "pool": {
    "core": 1,
    "max": 1
  },
  "threads": [
    [
      "execute A",
      "shutdown"
    ]
  ]
}
)"),
                         toJson(parseScenario(withThreads(R"([["execute A", "shutdown"]])"), "a")));
}

TEST_CASE(ScenarioFile, keepsWhatLooksLikeACommentInText) {
    const std::string text = withThreads(R"([["execute a//b"]], "about": "/* c */")");
    const Scenario scenario = parseScenario(text, "a.json");
    CPPUNIT_ASSERT(scenario.tasks[0].name == "a//b" && scenario.about == "/* c */");
}

TEST_CASE(ScenarioFile, fillsInDefaults) {
    const Scenario scenario = parseScenario(withThreads("[[]]"), "a.json");
    CPPUNIT_ASSERT(scenario.pool.queue == QueueKind::unbounded);
    CPPUNIT_ASSERT(scenario.pool.policy == Policy::abort);
    CPPUNIT_ASSERT(scenario.timeouts && !scenario.pool.allowCoreThreadTimeOut);
    CPPUNIT_ASSERT(scenario.faults == Faults{} && scenario.expect == Expectations{});
}

TEST_CASE(ScenarioFile, ignoresHowItWasSavedOrTyped) {
    const std::string clean = withThreads(R"([["execute A throws", "shutdownNow"]])");
    for (const std::string& variant : {
             "\xEF\xBB\xBF" + clean,
             "\r\n\r\n" + clean + "\r\n",
             "\xEF\xBB\xBF// Before.\r\n" + clean + " // After, with no line end.",
             withThreads("[[\"execute A throws\", /* \"shutdown\",\n */ \"shutdownNow\"]] // }\n"),
             R"({"version": 1, )" + clean.substr(1),
             withThreads(R"([["  execute \t A\u00a0throws ", "shutdownNow "]])"),
             withThreads(R"([["EXECUTE A Throws", "shutdownnow"]])"),
         }) {
        CPPUNIT_ASSERT_MESSAGE(variant, parseScenario(variant, "a") == parseScenario(clean, "a"));
    }
}

TEST_CASE(ScenarioFile, namesThePlaceAndCauseOfAnError) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "broken JSON: parse error at line 1"},
        {"{\n\"pool\": }", "broken JSON: parse error at line 2, column 9"},
        {std::string("\xFF\xFE{\0", 4), "byte 4: a NUL byte: the file is binary or UTF-16"},
        {"{} /* open", "broken JSON: parse error at line 1"},
        {"[]", "expected an object, found a list"},
        {"{}", "the key \"pool\" is missing"},
        {R"({"version": 2, "new": 1})", "version: this tpe reads versions up to 1"},
        {R"({"pol": 1})", "pol: unknown key"},
        {withPool(R"("core": 1, "core": 1)"), "pool.core: this key appears twice"},
        {withPool(R"("core": 1.5, "max": 2)"), "pool.core: expected a whole number"},
        {withPool(R"("core": "1", "max": 2)"), "pool.core: expected a whole number"},
        {withPool(R"("core": -1, "max": 2)"), "pool.core: expected a whole number from 0"},
        {withPool(R"("core": 0, "max": 0)"), "pool.max: expected a whole number from 1"},
        {withPool(R"("core": 0, "max": 4294967297)"), "pool.max: expected a whole number"},
        {withPool(R"("core": 3, "max": 2)"), "pool.core: core 3 is above max 2"},
        {withPool(R"("core": 1, "max": 1, "queue": 0)"), "pool.queue: expected a whole number"},
        {withPool(R"("core": 1, "max": 1, "queue": "x")"), "pool.queue: expected \"unbounded\""},
        {withPool(R"("core": 1, "max": 1, "policy": "x")"), "pool.policy: expected one of abort"},
        {withThreads("[]"), "threads: a scenario needs at least one thread"},
        {withThreads(R"(["shutdown"])"), "threads[0]: expected a list"},
        {withThreads(R"([[], ["stop"]])"), "threads[1][0]: unknown call \"stop\""},
        {withThreads(R"([["shutdown\u200b"]])"), R"(threads[0][0]: unknown call "shutdown\u200b")"},
        {withThreads(R"([["arrête"]])"), "threads[0][0]: unknown call \"arrête\""},
        {withThreads(R"([[""]])"), "threads[0][0]: unknown call \"\""},
        {withThreads(R"([["execute"]])"), "threads[0][0]: \"execute\": execute takes a task's"},
        {withThreads(R"([["execute A x"]])"), "threads[0][0]: \"execute A x\": execute takes"},
        {withThreads(R"([["shutdown 1"]])"), "threads[0][0]: \"shutdown 1\": shutdown takes no"},
        {withThreads(R"([["setCorePoolSize 1.5"]])"), "threads[0][0]: \"setCorePoolSize 1.5\""},
        {withThreads(R"([["allowCoreThreadTimeOut"]])"), "threads[0][0]: \"allowCore"},
        {withThreads(R"([["execute A"], ["execute A"]])"), "threads[1][0]: the task name \"A\" is"},
        {withThreads(R"([["remove A"]])"), "threads[0][0]: the task \"A\" is never submitted"},
        {withThreads(R"([[]], "expect": {"jdk": ["x"]})"), "expect.jdk[0]: expected one of"},
        {withThreads(R"([[]], "faults": {"threadStart": -1})"), "faults.threadStart: expected"},
        {withThreads(R"([["setKeepAliveTime 1000001"]])"), "threads[0][0]: \"setKeepAliveTime"},
        {withThreads(R"([["close"], ["interrupt 2"]])"), "threads[1][0]: \"interrupt 2\": inter"},
        {withThreads(R"([["shutdown"], ["interrupt 0"]])"), "threads[1][0]: only close and"},
        {withThreads(R"([[]], "tasks": {"A": ["execute A"]})"), "tasks.A: the task \"A\" is never"},
        {withThreads(R"([["execute A"]], "tasks": {"A": ["execute A"]})"), "tasks.A[0]: the task"},
        {withThreads(R"([["execute A"]], "tasks": {"A": ["awaitTermination"]})"),
         "tasks.A[0]: a task cannot call"},
        {withThreads(R"([["execute A cancelled"]], "tasks": {"A": ["purge"]})"),
         "tasks.A: a cancelled task"},
        {R"({"pool": {"core": 1, "max": 1, "policy": "callerRuns"}, "threads": [["execute A"]],
             "tasks": {"A": ["execute B blocks"]}})",
         "tasks.A[0]: under callerRuns"},
        {withThreads(R"([["execute A"], )" + listOf(15, "[]").substr(1) +
                     R"(, "tasks": {"A": ["purge"]})"),
         "tasks.A: threads and tasks that make calls are past the limit of 16"},
        {withThreads(listOf(17, "[]")), "threads: 17 threads are past the limit of 16"},
        {withThreads(listOf(1, listOf(129, R"("shutdown")"))), "threads[0]: 129 calls are past"},
        {withThreads(distinctTasks(65)), "threads[0][65]: this task is past the limit of 64"},
        {std::string(100000, '['), "[0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0]: nesting"},
        {std::string(2000000, ' '), "the file's size is past the limit of 1048576 bytes"},
    };
    for (const auto& bad : cases) {
        assertRefused([&] { parseScenario(bad.first, "a.json"); }, "a.json: " + bad.second);
    }
}

TEST_CASE(ScenarioFile, saysWhyAFileCannotBeRead) {
    assertRefused([] { readScenario("absent.json"); }, "absent.json: cannot be read: No such file");
    assertRefused([] { readScenario("."); }, ".: cannot be read: Is a directory");
}

TEST_CASE(JsonFile, refusesACommentWhereAskedTo) {
    assertRefused([] { JsonValue::parse("{} // c", "line", {.comments = false}); },
                  "line: broken JSON");
}

TEST_CASE(ScenarioFile, isReadFromAFifoOnceItIsWritten) {
    const ScratchFolder folder;
    const std::string fifo = folder.path() + "/fifo";
    CPPUNIT_ASSERT_EQUAL(0, mkfifo(fifo.c_str(), 0600));
    const std::string pastThePipesBuffer(200'000, ' ');
    const std::jthread writer([&] { std::ofstream(fifo) << pastThePipesBuffer << everything; });
    CPPUNIT_ASSERT(readScenario(fifo) == parseScenario(everything, "a.json"));
}

TEST_CASE(ScenarioFile, isNotWaitedForAfterAStop) {
    const ScratchFolder folder;
    const std::string fifo = folder.path() + "/fifo";
    CPPUNIT_ASSERT_EQUAL(0, mkfifo(fifo.c_str(), 0600));
    static const std::atomic<bool> stop = true;
    stopReadsOn(&stop);
    CPPUNIT_ASSERT_THROW(readScenario(fifo), ReadStopped);

    std::fstream writerThatStalls(fifo);
    writerThatStalls << '{' << std::flush;
    CPPUNIT_ASSERT_THROW(readScenario(fifo), ReadStopped);
    stopReadsOn(nullptr);
}
