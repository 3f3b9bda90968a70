// What the runner does with an adapter that goes wrong.

#include <csignal>
#include <sstream>
#include <thread>

#include "properties/conformance/tests/run_command.hpp"
#include "testing/test_case.hpp"

using namespace tpe::conformance::test;

namespace {

std::string caseThatExecutes(const std::string& task) {
    return R"({"name": "own/)" + task + R"(", "about": "", "basis": "habit",
        "pool": {"core": 1, "max": 1, "policy": "discard"},
        "steps": [{"call": "create"},
                  {"call": "shutdown", "gauges": {"isShutdown": true, "isTerminated": true}},
                  {"call": "execute )" +
           task + R"("}]})";
}

class Misbehaviour {
public:
    Arguments arguments(const std::string& how, const std::string& deadline) const {
        return {"--cases",    cases_.path(),
                "--jobs",     "1",
                "--deadline", deadline,
                "--",         conformanceFolder + "tests/misbehaving_adapter",
                how,          strays_.path(),
                cppAdapter};
    }

    // A process that was killed takes a moment to go, and stays a zombie until it is reaped.
    void assertNoProcessIsLeft() const {
        std::istringstream ids(contentsOf(strays_.path()));
        CPPUNIT_ASSERT(!ids.str().empty());
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
        for (std::string id; ids >> id;) {
            while (contentsOf("/proc/" + id + "/cmdline").starts_with("sleep")) {
                CPPUNIT_ASSERT(std::chrono::steady_clock::now() < deadline);
                std::this_thread::yield();
            }
        }
    }

private:
    ScratchFile cases_{R"({"version": 1, "cases": [)" + caseThatExecutes("Before") + ',' +
                       caseThatExecutes("Trouble") + ',' + caseThatExecutes("After") + "]}"};
    ScratchFile strays_;
};

struct Row {
    std::string how;
    std::string verdict;
    std::string message;
};

const std::vector<Row> rows = {
    {"crashes", "crashed", R"(was killed by signal 9; its log ends "my <last> words")"},
    {"hangs", "hung", R"(did not answer "pending" to execute; waited 3 s)"},
    {"spins", "hung", "had a thread that spun"},
    {"printsGarbage", "crashed", "printed a line that is not protocol (logs go to stderr)"},
    {"printsAnUnknownEvent", "crashed", R"(there is no event \"finished\")"},
    {"nestsTooDeep", "crashed", "nesting is past the limit of 8 levels"},
    {"neverEndsItsLine", "crashed", "printed a line of more than 65536 bytes"},
    {"floodsStdout", "crashed", "flooded stdout"},
    {"floodsStderr", "crashed", "flooded stderr"},
    {"races", "racy (2 of 3)", R"(has the extra event "started")"},
};

void costsOneCase(const Row& row) {
    const Misbehaviour adapter;
    const std::string report =
        conform(1, adapter.arguments(row.how, row.verdict == "hung" ? "3" : "60")).out;
    assertHas(report, "own/Trouble (habit): " + row.verdict);
    assertHas(report, row.message);
    assertHas(report, "passes 2,");
    CPPUNIT_ASSERT_EQUAL(std::string::npos, report.find_first_of("\x1b\xff"));
    adapter.assertNoProcessIsLeft();
}

[[maybe_unused]] const bool registered = [] {
    for (const Row& row : rows) {
        tpe::testing::registerCase("AnAdapterCostsOneCaseIfIt." + row.how,
                                   [&] { costsOneCase(row); });
    }
    return true;
}();

}  // namespace

TEST_CASE(Misbehaviour, ctrlCReportsWhatWasCoveredAndLeavesNoProcess) {
    const Misbehaviour adapter;
    Arguments arguments = adapter.arguments("hangs", "200");
    arguments.insert(arguments.begin(), "--trace");
    tpe::conformance::ChildProcess runner(conformCommand(arguments));
    for (std::string trace; trace.find("Trouble") == std::string::npos;) {
        CPPUNIT_ASSERT_EQUAL(std::string(), runner.ending());
        trace += runner.read(std::chrono::seconds(1)).err;
    }
    ::kill(runner.id(), SIGINT);
    const Finished finished = finish(runner);
    CPPUNIT_ASSERT_EQUAL(std::string("exited with status 3"), finished.ending);
    assertHas(finished.out, "passes 1,");
    assertHas(finished.out, "stopped with 2 cases not run");
    adapter.assertNoProcessIsLeft();
}

TEST_CASE(Misbehaviour, anAdapterThatCannotBeginIsBadInput) {
    assertHas(conform(2, {"--", "./no-such-adapter"}).err, "cannot start \"./no-such-adapter\"");
    assertHas(conform(2, {"--", "false"}).err, "the adapter exited with status 1");
    assertHas(conform(2, {"--", "echo", R"({"protocol":2})"}).err, "speaks only protocol 1");
    assertHas(conform(2, {"--", "echo", R"({"protocol":1,"calls":["create"]})"}).err,
              "lacks execute");
}
