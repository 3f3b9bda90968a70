// The model's own parts: its reach, its storage, and that each property can fail.

#include "model/pool/model.hpp"

#include <fstream>
#include <random>
#include <set>

#include "impl/trace/text.hpp"
#include "model/pool/describe.hpp"
#include "model/pool/properties.hpp"
#include "model/pool/search/codec.hpp"
#include "model/pool/state_graph.hpp"
#include "model/pool/trace.hpp"
#include "model/tests/shipped_scenarios.hpp"
#include "testing/test_case.hpp"

using namespace tpe::model;

namespace {

Model modelOf(const std::string& pool, const std::string& threads) {
    const std::string text = R"({"pool": {)" + pool + R"(}, "threads": )" + threads + "}";
    return {parseScenario(text, "test"), Semantics::repaired};
}

// Always takes the first enabled step.
State runToRest(const Model& model) {
    State state = model.initialState();
    for (auto steps = model.successors(state); !steps.empty(); steps = model.successors(state)) {
        state = steps.front().next;
    }
    return state;
}

bool isBrokenIn(Property property, const Model& model, const State& from, const State& state) {
    Step step(0, Action::None, state);
    return isViolatedIn(property, model, state) || isViolatedBy(property, model, from, step) ||
           isOwedIn(property, model, state);
}

Scenario largestScenario() {
    Scenario scenario;
    scenario.pool = {2, 4, QueueKind::bounded, 40, Policy::discardOldest};
    scenario.faults = {2, 3};
    scenario.threads.resize(maxClients);
    for (int task = 0; task < maxTasks; ++task) {
        scenario.tasks.push_back(
            {"T" + std::to_string(task), TaskBehaviour(task % 16 == 0 ? 1 : 0)});
        scenario.threads[std::size_t(task % maxClients)].push_back({CallKind::execute, task});
    }
    scenario.threads[0].push_back({.kind = CallKind::setMaximumPoolSize, .size = 2147483647});
    scenario.threads[0].push_back({.kind = CallKind::setCorePoolSize, .size = 6});
    scenario.threads[0].push_back({.kind = CallKind::shutdownNow});
    return scenario;
}

}  // namespace

TEST_CASE(Model, scenariosReachEveryActionRunStateAndFate) {
    std::set<Action> actions;
    std::set<RunState> runStates;
    std::set<Fate> fates;
    for (const std::string& name : shippedScenarioNames()) {
        if (name.find('/') != std::string::npos) {
            continue;
        }
        const Model model(shippedScenario(name), Semantics::repaired);
        const StateGraph graph(model, {.states = 20'000}, 1);
        for (checker::StateId id = 0; id < graph.shape().expandedCount(); ++id) {
            const State state = graph.state(id);
            runStates.insert(state.ctl.runState);
            fates.insert(state.fate[1]);
            for (std::uint32_t edge = 0; edge < graph.shape().degreeOf(id); ++edge) {
                actions.insert(state.threads[graph.shape().edge(id, edge).thread].pc);
            }
        }
    }
    for (int action = 1; action < actionCount; ++action) {
        CPPUNIT_ASSERT_MESSAGE(std::string(nameOf(Action(action))),
                               actions.contains(Action(action)));
    }
    CPPUNIT_ASSERT_EQUAL(std::size_t{5}, runStates.size());
    CPPUNIT_ASSERT(fates == std::set({Fate::pending, Fate::run, Fate::rejected, Fate::discarded,
                                      Fate::removed, Fate::returned, Fate::skipped}));
}

TEST_CASE(Model, tlcHasTakenEveryActionAndRefutedEveryClaim) {
    std::set<std::pair<std::string, std::string>> facts;
    std::ifstream record(TPE_SOURCE_DIR "/model/tla/tlc-record.txt");
    for (std::string kind, name, rest; record >> kind >> name && std::getline(record, rest);) {
        facts.emplace(kind, name);
    }
    for (int action = 1; action < actionCount; ++action) {
        const std::string name(nameOf(Action(action)));
        CPPUNIT_ASSERT_MESSAGE(name, facts.contains({"edges", name}));
    }
    for (Property claim : claims()) {
        const std::string name(nameOf(claim));
        CPPUNIT_ASSERT_MESSAGE(name, facts.contains({"violated", name}));
    }
}

TEST_CASE(Model, graphEdgesAreTheSuccessorsInOrder) {
    const Model model(shippedScenario("factory-fails"), Semantics::repaired);
    const StateGraph graph(model);
    CPPUNIT_ASSERT(graph.limitReached().empty() && graph.state(0) == model.initialState());
    for (checker::StateId id = 0; id < graph.shape().stateCount(); ++id) {
        const std::vector<Step> steps = model.successors(graph.state(id));
        CPPUNIT_ASSERT_EQUAL(steps.size(), std::size_t{graph.shape().degreeOf(id)});
        for (std::uint32_t edge = 0; edge < steps.size(); ++edge) {
            CPPUNIT_ASSERT(graph.state(graph.shape().edge(id, edge).target) == steps[edge].next);
        }
    }
}

TEST_CASE(Model, packingLosesNothingAtTheLimitsOfTheFormat) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        Scenario scenario = largestScenario();
        scenario.pool.queue = seed % 2 == 0 ? QueueKind::bounded : QueueKind::handoff;
        const Model model(scenario, Semantics::repaired);
        const detail::Codec codec(model);
        detail::Codec::Buffer buffer;
        std::mt19937 random(seed);
        for (auto steps = model.successors(model.initialState()); !steps.empty();) {
            const State state = steps[random() % steps.size()].next;
            CPPUNIT_ASSERT_MESSAGE("seed " + std::to_string(seed),
                                   codec.unpack(codec.pack(state, buffer)) == state);
            steps = model.successors(state);
        }
    }
}

TEST_CASE(Model, isInconclusiveWhenItRunsOutOfWorkerSlots) {
    Scenario scenario;
    scenario.pool.core = scenario.pool.max = maxSlots + 1;
    scenario.threads = {std::vector<Call>(maxSlots + 1, {.kind = CallKind::prestartCoreThread})};
    const CheckResult result = check(Model(scenario, Semantics::repaired));
    CPPUNIT_ASSERT(result.verdict == Verdict::inconclusive);
    CPPUNIT_ASSERT_EQUAL(std::string("the model's 16 worker slots"), result.limitReached);
}

TEST_CASE(Model, eachPromiseFailsOnAStateThatBreaksIt) {
    const Model model = modelOf(R"("core": 1, "max": 1)",
                                R"([["execute A", "shutdownNow"], ["prestartCoreThread"]])");
    constexpr int worker = 2;
    State running = model.initialState();
    running.ctl.workerCount = 1;
    running.slotsInUse = running.workers = {1};
    running.threads[worker].pc = Action::RunWorkerEndTask;
    running.threads[worker].task = 0;
    running.fate[0] = Fate::run;
    const State terminated = runToRest(model);

    struct Case {
        Property property;
        const State& sound;
        void (*spoil)(State&);
    };
    const std::vector<Case> cases{
        {Property::workerCountMatches, running, [](State& s) { s.ctl.workerCount = 0; }},
        {Property::workerCountMatches, running, [](State& s) { s.largestMax = 0; }},
        {Property::runStateMonotone, terminated, [](State& s) { s.ctl = {}; }},
        {Property::terminalState, terminated, [](State& s) { s.ctl.workerCount = 1; }},
        {Property::terminalState, terminated, [](State& s) { s.terminatedRuns = 0; }},
        {Property::terminalState, terminated, [](State& s) { s.terminatedRuns = 2; }},
        {Property::terminalState, running, [](State& s) { s.terminatedRuns = 1; }},
        {Property::terminalState, running,
         [](State& s) {
             s.ctl = {RunState::tidying, 0};
         }},
        {Property::taskAtMostOnce, running, [](State& s) { s.fate[0] = Fate::twice; }},
        {Property::noLostTask, terminated, [](State& s) { s.fate[0] = Fate::pending; }},
        {Property::shutdownTerminates, terminated, [](State& s) { s.ctl = {RunState::tidying}; }},
        {Property::coreAtMostMax, running, [](State& s) { s.core = 2; }},
        {Property::interruptsOnlyIdle, running, [](State& s) { s.interrupted.insert(0); }},
        {Property::stopInterruptsAll, running, [](State& s) { s.threads[0].call = 2; }},
        {Property::idleWorkersRetire, terminated, [](State& s) { s.ctl.workerCount = 2; }},
        {Property::noDeadlock, running, [](State& s) { s.threads[1].pc = Action::AddWorkerLock; }},
    };
    for (const Case& entry : cases) {
        State spoiled = entry.sound;
        entry.spoil(spoiled);
        const std::string name(nameOf(entry.property));
        CPPUNIT_ASSERT_MESSAGE(name, !isBrokenIn(entry.property, model, entry.sound, entry.sound));
        CPPUNIT_ASSERT_MESSAGE(name, isBrokenIn(entry.property, model, entry.sound, spoiled));
    }
}

TEST_CASE(Model, closeMustLeaveNothingBehind) {
    const Model model = modelOf(R"("core": 1, "max": 1)", R"([["execute A", "close"]])");
    State joining = runToRest(model);
    CPPUNIT_ASSERT(!isOwedIn(Property::closeReturns, model, joining));
    joining.threads[0] = {};
    joining.threads[0].pc = Action::CloseJoin;
    joining.threads[0].call = 1;
    CPPUNIT_ASSERT(isOwedIn(Property::closeReturns, model, joining));
    const auto isViolatedFrom = [&](const State& from) {
        return isViolatedBy(Property::closeLeavesNothing, model, from,
                            {0, Action::CloseJoin, from});
    };
    CPPUNIT_ASSERT(!isViolatedFrom(joining));
    for (const auto spoil : {+[](State& s) { s.ctl.runState = RunState::tidying; },
                             +[](State& s) { s.slotsInUse.insert(0); },
                             +[](State& s) { s.fate[0] = Fate::pending; }}) {
        State spoiled = joining;
        spoil(spoiled);
        CPPUNIT_ASSERT(isViolatedFrom(spoiled));
    }
}

TEST_CASE(Model, exemptsABlockedTaskOnlyUntilItIsInterrupted) {
    const Model model = modelOf(R"("core": 1, "max": 1)", R"([["execute A blocks", "execute B"]])");
    State state = runToRest(model);
    CPPUNIT_ASSERT(state.fate[1] == Fate::pending && !isOwedIn(Property::noLostTask, model, state));
    state.interrupted.insert(0);
    CPPUNIT_ASSERT(isOwedIn(Property::noLostTask, model, state));
}

TEST_CASE(Trace, tellsThreadActionAndEffect) {
    const Model model(shippedScenario("racing-setters-alone"), Semantics::jdk);
    CPPUNIT_ASSERT_EQUAL(std::string(R"(CoreAtMostMax is violated. It says: core is at most max.
A shortest run that shows it:
   1  client0  SetCoreLoadMax             sees max 2
   2  client0  SetCoreLoadCore            sees core 1
   3  client1  SetMaxLoadCore             sees core 1
   4  client0  SetCoreStore               core = 2
   5  client1  SetMaxStore                max = 1
This leads to:
  ctl = (RUNNING, 0), core = 2, max = 1, core time-out = false, queue = [], workers = {}
  client0: at SetCoreLoadCtl in setCorePoolSize 2
  client1: at SetMaxLoadCtl in setMaximumPoolSize 1
)"),
                         textOf(traceOf(model, check(model).counterexamples.at(0)).traced));
}
