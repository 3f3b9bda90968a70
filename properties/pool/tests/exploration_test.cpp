// The real pool on every scenario: sampled, along the model's edges, and along its counterexamples.

#include <fstream>
#include <set>

#include "impl/engine/segments.hpp"
#include "impl/trace/text.hpp"
#include "model/pool/state_graph.hpp"
#include "properties/pool/exploration/edge_cover.hpp"
#include "properties/pool/exploration/follow_model.hpp"
#include "properties/pool/exploration/sample.hpp"
#include "properties/pool/refinement/run.hpp"
#include "properties/pool/refinement/trace.hpp"
#include "properties/pool/tests/scenario_files.hpp"
#include "testing/test_case.hpp"

namespace {

using namespace tpe::testing;
using tpe::exploration::Report;
using tpe::model::Semantics;
using tpe::refinement::Queues;
using tpe::refinement::Run;
using tpe::refinement::Setup;

void assertFinds(const std::string& violations, const Report& report) {
    CPPUNIT_ASSERT_EQUAL_MESSAGE(report.edgeNotTaken, violations, joined(report.violated()));
    CPPUNIT_ASSERT_EQUAL(std::string(), report.limitReached);
}

// A sample may miss a known fault, but must find no other.
void sampleFindsNothingNew(const Setup& given) {
    Setup setup = given;
    const std::vector<std::string> expected = expectedOf(setup);
    for (const Queues queues : {Queues::atomic, Queues::library}) {
        setup.queues = queues;
        const Report report = tpe::exploration::sample(subjectOf(setup), {.schedules = 300});
        CPPUNIT_ASSERT_EQUAL(std::size_t{300}, report.schedules);
        CPPUNIT_ASSERT_EQUAL(std::string(), report.limitReached);
        for (const std::string& name : report.violated()) {
            CPPUNIT_ASSERT_MESSAGE(name + "; repeat it with tpe explore --schedules 300",
                                   std::ranges::count(expected, name) == 1);
        }
    }
}

void codeTakesEveryEdge(const Setup& setup) {
    const Report report = tpe::exploration::coverEdges(subjectOf(setup));
    assertFinds(joined(expectedOf(setup)), report);
    CPPUNIT_ASSERT(report.edges > 0);
    CPPUNIT_ASSERT_EQUAL(report.edges, report.edgesCovered);
}

void counterexamplesFailInTheCode(const Setup& setup) {
    assertFinds(joined(expectedOf(setup)),
                tpe::exploration::replayCounterexamples(subjectOf(setup)));
}

std::vector<std::string> edgeSelection() {
    std::vector<std::string> names;
    std::ifstream list(TPE_SOURCE_DIR "/properties/pool/edge-selection.txt");
    for (std::string line; std::getline(list, line);) {
        if (!line.starts_with('#')) {
            names.push_back(line);
        }
    }
    return names;
}

void registerEach(const std::string& suite, const std::vector<std::string>& scenarios,
                  void (*check)(const Setup&), bool onlyIfViolated = false) {
    for (const std::string& name : scenarios) {
        for (const Semantics semantics : bothSemantics) {
            if (!onlyIfViolated || !expectedOf(setupOf(name, semantics)).empty()) {
                const std::string parts = "." + name + "." + std::string(nameOf(semantics));
                registerCase(suite + parts, [=] { check(setupOf(name, semantics)); });
            }
        }
    }
}

const bool registered = [] {
    registerEach("Sampled", scenarioNames(), sampleFindsNothingNew);
    registerEach("Edges", edgeSelection(), codeTakesEveryEdge);
    registerEach("Counterexamples", scenarioNames(), counterexamplesFailInTheCode, true);
    return true;
}();

}  // namespace

TEST_CASE(Edges, theSelectionTakesEveryAction) {
    std::set<tpe::model::Action> taken;
    for (const std::string& name : edgeSelection()) {
        for (const Semantics semantics : bothSemantics) {
            const tpe::model::Model model(setupOf(name, semantics).scenario, semantics);
            const auto result = check(model, {.jobs = 1, .reductions = tpe::model::noReductions});
            for (int action = 1; action < tpe::model::actionCount; ++action) {
                if (result.edgesPerAction[action] > 0) {
                    taken.insert(static_cast<tpe::model::Action>(action));
                }
            }
        }
    }
    std::vector<std::string> missing;
    for (int action = 1; action < tpe::model::actionCount; ++action) {
        if (!taken.contains(static_cast<tpe::model::Action>(action))) {
            missing.emplace_back(nameOf(static_cast<tpe::model::Action>(action)));
        }
    }
    CPPUNIT_ASSERT_EQUAL(std::string(), joined(missing));
}

TEST_CASE(Edges, thePathsOfACoverTakeEveryEdge) {
    const Setup setup = setupOf("last-worker-retires", Semantics::jdk);
    const tpe::model::StateGraph graph(tpe::model::Model(setup.scenario, setup.semantics));
    tpe::exploration::EdgeCover cover(graph.shape());
    std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
    while (const auto path = cover.next()) {
        std::uint32_t state = 0;
        for (const std::uint32_t position : *path) {
            CPPUNIT_ASSERT(position < graph.shape().degreeOf(state));
            taken.emplace(state, position);
            state = graph.shape().edge(state, position).target;
        }
    }
    CPPUNIT_ASSERT_EQUAL(graph.shape().edgeCount(), taken.size());
    CPPUNIT_ASSERT_EQUAL(taken.size(), cover.covered());
}

TEST_CASE(Edges, aLimitIsInconclusive) {
    const Setup setup = setupOf("stranded-task", Semantics::repaired);
    using tpe::exploration::coverEdges;
    CPPUNIT_ASSERT(coverEdges(subjectOf(setup), {.states = 100}).verdict() ==
                   tpe::model::Verdict::inconclusive);
    CPPUNIT_ASSERT(coverEdges(subjectOf(setup), {}, tpe::exploration::Budget(0)).verdict() ==
                   tpe::model::Verdict::inconclusive);
}

TEST_CASE(Report, ofNoRunIsInconclusive) {
    const Setup setup = setupOf("stranded-task", Semantics::repaired);
    for (const Report& report : {tpe::exploration::sample(subjectOf(setup), {.schedules = 0}),
                                 tpe::exploration::replayCounterexamples(subjectOf(setup))}) {
        CPPUNIT_ASSERT(report.verdict() == tpe::model::Verdict::inconclusive);
        CPPUNIT_ASSERT(report.limitReached.starts_with("nothing to check"));
    }
}

TEST_CASE(Report, aRequestToStopEndsShrinkingAndKeepsTheFailure) {
    const Setup setup = setupOf("stranded-task", Semantics::jdk);
    const tpe::model::Model model(setup.scenario, setup.semantics);
    Run run(setup, model);
    const auto counterexample = check(model).counterexamples.front();
    for (const tpe::model::Step& step : counterexample.prefix) {
        CPPUNIT_ASSERT(run.take(step));
    }
    // Shrinking would begin a second simulation inside this one, which throws.
    const std::atomic<bool> stop{true};
    Report report;
    report.add(subjectOf(setup), run.result(), tpe::exploration::Budget(1e9, nullptr, &stop));
    CPPUNIT_ASSERT(report.violates("NoLostTask"));
    CPPUNIT_ASSERT(report.failures.front().schedule == run.result().schedule);
}

TEST_CASE(Refinement, javasPoolIsNoRefinementOfTheRepairedModel) {
    const Setup setup = setupOf("racing-setters", Semantics::jdk);
    const tpe::model::Model repaired(setup.scenario, Semantics::repaired);
    Run run(setup, repaired);
    run.recordTrace();
    tpe::engine::finishPlainly(run);
    CPPUNIT_ASSERT(run.result().violates("RefinesModel"));
    const std::string explanation = textOf(counterexampleOf(run.result(), "RefinesModel"));
    for (const char* part : {"settings.cpp:", "The code does:  store corePoolSize",
                             "Java would do:  client1 SetterLock", "The model's state"}) {
        CPPUNIT_ASSERT_MESSAGE(explanation, explanation.find(part) != std::string::npos);
    }
}

TEST_CASE(Refinement, theRepairedPoolCannotBeDrivenIntoJavasFault) {
    const Setup setup = setupOf("stranded-task", Semantics::repaired);
    const tpe::model::Model jdk(setup.scenario, Semantics::jdk);
    const auto steps = check(jdk).counterexamples.front().prefix;
    Run run(setup, jdk);
    const auto stuck =
        std::ranges::find_if(steps, [&](const auto& step) { return !run.take(step); });
    CPPUNIT_ASSERT(stuck != steps.end());
    CPPUNIT_ASSERT(stuck->action == tpe::model::Action::AddWorkerUnlock);
}

TEST_CASE(Sampling, findsEachOfJavasRaces) {
    for (const char* name : {"stranded-task", "discard-oldest-hang", "racing-setters"}) {
        const Setup setup = setupOf(name, Semantics::jdk);
        assertFinds(joined(expectedOf(setup)), tpe::exploration::sample(subjectOf(setup), {}));
    }
}

TEST_CASE(Sampling, closeRescuesTasksForWhichNoThreadStarts) {
    const char* const scenario = R"({"pool": {"core": 1, "max": 2},
        "faults": {"threadFactory": 5, "threadStart": 2},
        "threads": [["execute A", "execute B throws"], ["execute C"]]})";
    Setup setup{.scenario = tpe::model::parseScenario(scenario, "test"), .closeAtRest = true};
    assertFinds("", tpe::exploration::sample(subjectOf(setup), {.schedules = 2000}));
    setup.semantics = Semantics::jdk;
    assertFinds("NoLostTask ShutdownTerminates",
                tpe::exploration::sample(subjectOf(setup), {.schedules = 2000}));
}
