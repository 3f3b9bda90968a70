// Each built-in adapter, run for real.

#include "properties/conformance/tests/run_command.hpp"
#include "testing/test_case.hpp"

using namespace tpe::conformance::test;

namespace {

const std::string nothingButPasses = "differs 0, racy 0, unsupported 0, hung 0, crashed 0";
const std::string rubyFolder = conformanceFolder + "adapters/ruby/";

std::string knownList(const std::string& port) {
    return conformanceFolder + "known/" + port + ".json";
}

}  // namespace

TEST_CASE(Adapters, theJdkPassesEveryCaseAndHasItsFaults) {
    const std::string report = conform(0, {"--adapter", "jdk"}).out;
    assertHas(report, nothingButPasses);
    assertHas(report, "R1 stranded task: inherited (fault/stranded-task)");
    assertHas(report, "R2 discard-oldest hang: inherited");
}

TEST_CASE(Adapters, theRepairedPortPassesEveryCase) {
    const std::string report = conform(0, {"--adapter", "cpp", "--seed", "101"}).out;
    assertHas(report, nothingButPasses);
    assertHas(report, "R1 stranded task: repaired (fault/stranded-task)");
    assertHas(report, "R2 discard-oldest hang: repaired");
}

TEST_CASE(Adapters, theLiteralPortPassesEveryCaseAndHasTheJdksFaults) {
    const std::string report =
        conform(0, {"--adapter", "cpp", "--semantics", "jdk", "--seed", "201"}).out;
    assertHas(report, nothingButPasses);
    assertHas(report, "R1 stranded task: inherited (fault/stranded-task)");
    assertHas(report, "R2 discard-oldest hang: inherited");
}

TEST_CASE(Adapters, tomcatStartsItsCoreThreadsEarlyAndDiffersInNothingElse) {
    const std::string report =
        conform(0, {"--adapter", "tomcat", "--generate", "0", "--known", knownList("tomcat")}).out;
    assertHas(report, "Cause: starts its core threads before any task comes");
    CPPUNIT_ASSERT_EQUAL(report.find("Cause:"), report.rfind("Cause:"));
}

TEST_CASE(Adapters, jbossLetsQueuedTasksSlipThroughShutdownNow) {
    conform(0, {"--adapter", "jboss", "--case", "queue/first-in-first-out"});
    // How often it loses the race depends on the machine, so only the loss is asserted.
    const std::string report = conform(1, {"--adapter", "jboss", "--repeat", "8", "--case",
                                           "shutdown-now/no-queued-future-slips-through"})
                                   .out;
    assertHas(report, "Cause: shutdownNow lets a queued task start");
}

TEST_CASE(Adapters, concurrentRubyGrowsBeforeItQueues) {
    const std::string report =
        conform(0, {"--adapter", "ruby", "--generate", "0", "--known", knownList("ruby")}).out;
    assertHas(report, "Cause: grows before it queues");
}

TEST_CASE(Adapters, aFailingSequenceShrinksToAFewCalls) {
    const std::string report = conform(1, {"--adapter", "ruby", "--case", "generated/5"}).out;
    assertHas(report, "Cause: grows before it queues");
    assertHas(report, ">  3. execute");
    assertHas(report, "conform --adapter ruby --case generated/5\n");
}

TEST_CASE(Adapters, theGuidesExamplePassesAllThatItSupports) {
    const std::string report =
        conform(0, {"--generate", "5", "--", rubyFolder + "example_port.rb"}).out;
    assertHas(report, "Unsupported, for want of");
    assertHas(report, "not compared: activeCount");
}

TEST_CASE(Adapters, theRubyCodeKeepsToItsSignatures) {
    for (const std::string port : {"example_port.rb", "concurrent_ruby_port.rb"}) {
        conform(0, {"--case", "queue/takes-tasks-again-when-there-is-room", "--deadline", "60",
                    "--", "env", "RBS_TEST_TARGET=Stage,ExamplePool,ExamplePort,ConcurrentRubyPort",
                    "RBS_TEST_OPT=-I " + rubyFolder + "sig", "ruby", "-r", "rbs/test/setup",
                    rubyFolder + port});
    }
}

TEST_CASE(Adapters, thePortableRuleSettlesAPoolToo) {
    const std::string report =
        conform(0, {"--adapter", "cpp", "--settle", "quiet", "--tag", "queue"}).out;
    assertHas(report, nothingButPasses);
    assertHas(report, "settled by the quiet rule");
}
