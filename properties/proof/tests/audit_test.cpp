// The proof against the explicit search.

#include <cstdlib>
#include <iostream>
#include <random>

#include "model/pool/properties.hpp"
#include "model/pool/state_graph.hpp"
#include "model/proof/audit/audit_search.hpp"
#include "model/proof/audit/auditor.hpp"
#include "model/tests/shipped_scenarios.hpp"
#include "testing/test_case.hpp"

using namespace tpe::model;
using namespace tpe::model::proof;

namespace {

constexpr std::size_t sampleSize = 400;

std::string joined(const std::set<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "" : " ") + name;
    }
    return text;
}

std::set<std::string> lemmasIn(const auto& falseClauses) {
    std::set<std::string> lemmas;
    for (const std::string& clause : falseClauses) {
        lemmas.insert(clause.substr(0, clause.find(':')));
    }
    return lemmas;
}

// `make proof-audit` takes every state. Otherwise it is a sample of each scenario.
AuditResult auditShippedScenarios(Semantics semantics) {
    const bool isWhole = std::getenv("TPE_WHOLE_AUDIT") != nullptr;
    const std::size_t most = isWhole ? checker::Limits::mostStates : sampleSize;
    const Transitions transitions = transitionsUnder(semantics);
    const Invariant invariant = invariantUnder(semantics);
    AuditResult result;
    for (const std::string& name : shippedScenarioNames()) {
        auditSearch(Model(shippedScenario(name), semantics), invariant, transitions, most, result);
    }
    std::cout << nameOf(semantics) << ": " << result.states << " states, " << result.edges
              << " edges, " << result.rowsTaken.size() << " rows taken\n";
    CPPUNIT_ASSERT_EQUAL(std::string(), result.limitReached);
    CPPUNIT_ASSERT_EQUAL(std::string(), joined(result.unmatched));
    return result;
}

AuditResult auditOneScenario(const Invariant& invariant, const Transitions& transitions) {
    AuditResult result;
    auditSearch(Model(shippedScenario("throwing-task"), Semantics::repaired), invariant,
                transitions, sampleSize, result);
    return result;
}

void spoil(State& state, const Model& model, std::mt19937& random) {
    const auto below = [&random](int end) {
        return std::uniform_int_distribution(0, end - 1)(random);
    };
    const int slot = below(2);
    switch (below(6)) {
        case 0:
            state.ctl.workerCount = static_cast<std::uint8_t>(below(4));
            break;
        case 1:
            state.ctl.runState = static_cast<RunState>(below(5));
            break;
        case 2:
            state.terminatedRuns = static_cast<std::uint8_t>(below(3));
            break;
        case 3:
            state.core = below(5);
            break;
        case 4:
            state.fate[below(model.taskCount())] = Fate::twice;
            break;
        default:
            state.interrupted.bits ^= static_cast<std::uint16_t>(1 << slot);
    }
}

}  // namespace

TEST_CASE(Audit, theRepairedSearchStaysWithinTheProof) {
    CPPUNIT_ASSERT_EQUAL(std::string(),
                         joined(auditShippedScenarios(Semantics::repaired).falseClauses));
}

TEST_CASE(Audit, javasSearchLeavesOnlyTheLemmasThatItsFaultsBreak) {
    std::set<std::string> lemmas = lemmasIn(auditShippedScenarios(Semantics::jdk).falseClauses);
    lemmas.erase("NoStuckShutdown");  // A sample may miss its few states.
    CPPUNIT_ASSERT_EQUAL(std::string("CoreAtMostMax NoStrandedTask"), joined(lemmas));
}

TEST_CASE(Audit, noticesARowThatForgetsAnUpdate) {
    Transitions transitions = transitionsUnder(Semantics::repaired);
    transitions.actions[static_cast<std::size_t>(Action::WorkerExitDecrement)]
        .rows.front()
        .updates.erase(declareVariable("workerCount", Sort::integer)->value);
    CPPUNIT_ASSERT_EQUAL(
        std::string("WorkerExitDecrement"),
        joined(auditOneScenario(invariantUnder(Semantics::repaired), transitions).unmatched));
}

TEST_CASE(Audit, noticesAFalseAxiom) {
    const Transitions transitions = transitionsUnder(Semantics::repaired);
    Invariant invariant = invariantUnder(Semantics::repaired);
    const Term size = declareVariable("workers.size", Sort::integer);
    invariant.axioms.push_back({"no workers", equal(size, constant(Sort::integer, 0))});
    CPPUNIT_ASSERT_EQUAL(std::string("Axiom: no workers"),
                         joined(auditOneScenario(invariant, transitions).falseClauses));
}

// The search and the proof each state the properties. No reachable state tells the two apart.
TEST_CASE(Audit, aStateThatViolatesAPropertyBreaksItsLemma) {
    const Transitions transitions = transitionsUnder(Semantics::repaired);
    const Invariant invariant = invariantUnder(Semantics::repaired);
    const Model model(shippedScenario("stop-blocked-task"), Semantics::repaired);
    const Auditor auditor(model, 4, invariant, transitions);
    std::mt19937 random(1);
    std::set<std::string> violated;
    const StateGraph graph(model);
    for (int round = 0; round < 20'000; ++round) {
        State spoilt =
            graph.state(static_cast<checker::StateId>(random() % graph.shape().stateCount()));
        spoil(spoilt, model, random);
        for (const Property property : defaultProperties()) {
            if (isViolatedIn(property, model, spoilt)) {
                const std::string name(nameOf(property));
                violated.insert(name);
                CPPUNIT_ASSERT_MESSAGE(name, lemmasIn(auditor.falseIn(spoilt)).contains(name));
            }
        }
    }
    CPPUNIT_ASSERT_EQUAL(std::string("CoreAtMostMax InterruptsOnlyIdle StopInterruptsAll "
                                     "TaskAtMostOnce TerminalState WorkerCountMatches"),
                         joined(violated));
}

TEST_CASE(Audit, eachSafetyPropertyHasItsLemma) {
    const Invariant invariant = invariantUnder(Semantics::repaired);
    for (const Property property : defaultProperties()) {
        const auto lemma = std::ranges::find(invariant.lemmas, nameOf(property), &Lemma::name);
        CPPUNIT_ASSERT_EQUAL(kindOf(property) != PropertyKind::eventually,
                             lemma != invariant.lemmas.end() && lemma->statesAProperty);
    }
}
