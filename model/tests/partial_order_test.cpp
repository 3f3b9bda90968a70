// The partial-order reduction's premise. A wrong merge loses runs, but seldom a whole verdict.

#include "model/pool/search/partial_order.hpp"

#include "model/pool/properties.hpp"
#include "model/pool/state_graph.hpp"
#include "testing/test_case.hpp"

using namespace tpe::model;

namespace {

// Where each of the thread's steps would take it, and whether it would start a task out of order.
std::vector<std::pair<Action, bool>> prospectsOf(const Model& model, const State& state,
                                                 int thread) {
    std::vector<std::pair<Action, bool>> prospects;
    for (const Step& step : model.successors(state, thread)) {
        prospects.emplace_back(step.next.threads[thread].pc,
                               isViolatedBy(Property::startsInOrder, model, state, step));
    }
    return prospects;
}

void assertNoOtherThreadMatters(const Model& model, const State& state, int thread) {
    const auto prospects = prospectsOf(model, state, thread);
    for (const Step& other : model.successors(state)) {
        CPPUNIT_ASSERT_MESSAGE(
            std::string(nameOf(state.threads[thread].pc)) + " depends on " +
                std::string(nameOf(other.action)),
            other.thread == thread || prospectsOf(model, other.next, thread) == prospects);
    }
}

}  // namespace

TEST_CASE(PartialOrder, mergesOnlyWhatNoOtherThreadCanChange) {
    for (
        const char* const text : {
            R"({"pool": {"core": 0, "max": 1}, "threads": [["execute A"], ["setCorePoolSize 1"]]})",
            R"({"pool": {"core": 0, "max": 1, "queue": "handoff"}, "timeouts": false,
                 "threads": [["execute A blocks", "execute B"], ["setMaximumPoolSize 2"]]})",
            R"({"pool": {"core": 0, "max": 1}, "threads": [["execute A"], ["shutdown"]]})",
            R"({"pool": {"core": 1, "max": 1, "queue": "handoff", "policy": "callerRuns"},
                 "threads": [["execute A", "execute B"]]})",
        }) {
        const Model model(parseScenario(text, "test"), Semantics::repaired);
        const detail::PartialOrder reduction(model, {Property::startsInOrder});
        const StateGraph graph(model, {}, 1);
        int merges = 0;
        for (checker::StateId id = 0; id < graph.shape().stateCount(); ++id) {
            for (const Step& step : model.successors(graph.state(id))) {
                // The step after a lock is merged for another reason: the lock can be put off.
                if (step.access.kind != AccessKind::lockMain && reduction.continuesAfter(step)) {
                    assertNoOtherThreadMatters(model, step.next, step.thread);
                    ++merges;
                }
            }
        }
        CPPUNIT_ASSERT(merges > 0);
    }
}
