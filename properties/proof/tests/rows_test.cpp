// That the obligations are not met for want of any state to meet them in.

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "model/proof/logic/smt_text.hpp"
#include "model/proof/script.hpp"
#include "model/scenario/read_file.hpp"
#include "properties/proof/check_lemmas.hpp"
#include "properties/proof/z3.hpp"
#include "testing/test_case.hpp"

using namespace tpe::model;
using namespace tpe::model::proof;
using tpe::proof::Answer;

namespace {

// A line for each action that has rows which no state of the invariant can take.
std::string deadRowsUnder(Semantics semantics) {
    const Transitions transitions = transitionsUnder(semantics);
    const Invariant invariant = invariantUnder(semantics);
    std::vector<std::string> lemmas;
    std::ranges::transform(invariant.lemmas, std::back_inserter(lemmas), &Lemma::name);
    std::string script = assertionsOf(hypothesisOf(lemmas, invariant));
    std::size_t questions = 0;
    for (const ActionRows& action : transitions.actions) {
        for (const Row& row : action.rows) {
            script += queryOf(conditionOf(row, action.action, invariant));
            ++questions;
        }
    }
    const tpe::proof::Answers answers = tpe::proof::askZ3(smtDeclarations() + script, questions);
    CPPUNIT_ASSERT_EQUAL(std::string(), answers.trouble);

    std::string listing;
    auto answer = answers.each.begin();
    for (const ActionRows& action : transitions.actions) {
        std::string dead;
        for (std::size_t row = 1; row <= action.rows.size(); ++row) {
            dead += *answer++ == Answer::unsat ? std::to_string(row) + ' ' : "";
        }
        if (!dead.empty()) {
            listing +=
                action.name() + ": " + dead + "of " + std::to_string(action.rows.size()) + '\n';
        }
    }
    return listing;
}

void assertOnlyListedRowsAreDead(Semantics semantics) {
    const std::string name = "dead-rows-" + std::string(nameOf(semantics)) + ".txt";
    const std::string found = deadRowsUnder(semantics);
    if (found != readFile(TPE_SOURCE_DIR "/model/proof/" + name, found.size())) {
        std::ofstream(name) << found;
        CPPUNIT_FAIL("other rows are dead than model/proof/" + name + " lists; see " +
                     std::filesystem::absolute(name).string());
    }
}

// The actions at which a lemma's own induction breaks, once an action leaves a variable alone.
std::string breaksWithout(const char* variable, Action action, const std::string& lemma) {
    Transitions transitions = transitionsUnder(Semantics::repaired);
    const auto known = std::ranges::find(variables(), variable, &Variable::name);
    for (Row& row : transitions.actions[static_cast<std::size_t>(action)].rows) {
        row.updates.erase(known->term->value);
    }
    std::vector<LemmaProof> proofs =
        proofsOf({lemma}, invariantUnder(Semantics::repaired), transitions);
    std::erase_if(proofs, [&](const LemmaProof& proof) { return proof.name != lemma; });
    const std::vector<tpe::proof::LemmaCheck> checks = tpe::proof::checkLemmas(proofs, 1);
    std::string actions;
    for (const tpe::proof::Break& found : checks.front().breaks) {
        actions += found.action;
    }
    return actions;
}

}  // namespace

TEST_CASE(Rows, onlyTheListedOnesAreDeadUnderRepaired) {
    assertOnlyListedRowsAreDead(Semantics::repaired);
}

TEST_CASE(Rows, onlyTheListedOnesAreDeadUnderJdk) {
    assertOnlyListedRowsAreDead(Semantics::jdk);
}

TEST_CASE(Rows, aLostUpdateBreaksTheInduction) {
    CPPUNIT_ASSERT_EQUAL(std::string("GetTaskRetire"),
                         breaksWithout("workerCount", Action::GetTaskRetire, "WorkerCountMatches"));
    CPPUNIT_ASSERT_EQUAL(std::string("GetTaskTake"),
                         breaksWithout("queue", Action::GetTaskTake, "TaskAtMostOnce"));
}

TEST_CASE(Rows, aHypothesisThatContradictsItselfProvesNothing) {
    std::vector<LemmaProof> proofs = proofsOf({"Sizes"}, invariantUnder(Semantics::repaired),
                                              transitionsUnder(Semantics::repaired));
    CPPUNIT_ASSERT(tpe::proof::checkLemmas(proofs, 1).front().passed());
    proofs.front().hypothesis.push_back({"false", truth(false)});
    CPPUNIT_ASSERT(!tpe::proof::checkLemmas(proofs, 1).front().passed());
}
