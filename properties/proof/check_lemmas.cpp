#include "properties/proof/check_lemmas.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "model/proof/logic/smt_text.hpp"
#include "model/proof/script.hpp"
#include "properties/proof/z3.hpp"

namespace tpe::proof {
namespace {

using namespace model::proof;

// The scripts are made beforehand, since only one thread may make terms.
struct LemmaScripts {
    // Asks about each obligation, and last whether the hypothesis can hold at all.
    std::string whole;
    std::string declarations;
    std::string hypothesis;
};

LemmaScripts scriptsOf(const LemmaProof& proof) {
    LemmaScripts scripts{{}, smtDeclarations(), assertionsOf(proof.hypothesis)};
    std::string ofStart;
    std::string ofActions;
    for (const Obligation& obligation : proof.obligations) {
        (obligation.assumesHypothesis ? ofActions : ofStart) += queryOf(anyOf(obligation.breaches));
    }
    scripts.whole =
        scripts.declarations + ofStart + scripts.hypothesis + ofActions + "(check-sat)\n";
    return scripts;
}

Break breakOf(const Obligation& obligation, const LemmaScripts& scripts) {
    std::string script = scripts.declarations;
    script += obligation.assumesHypothesis ? scripts.hypothesis : "";
    for (const Clause& breach : obligation.breaches) {
        script += queryOf(breach.term);
    }
    const Answers answers = askZ3(script, obligation.breaches.size());
    Break found{obligation.action, {}};
    for (std::size_t breach = 0; breach < answers.each.size(); ++breach) {
        if (answers.each[breach] == Answer::sat) {
            found.clauses.push_back(obligation.breaches[breach].words);
        }
    }
    return found;
}

LemmaCheck checkLemma(const LemmaProof& proof, const LemmaScripts& scripts) {
    const Answers answers = askZ3(scripts.whole, proof.obligations.size() + 1);
    LemmaCheck check{{}, answers.trouble, answers.seconds};
    if (answers.each.back() == Answer::unsat) {
        check.trouble = "Z3 finds that no state satisfies the invariant";
    }
    for (std::size_t obligation = 0; obligation < proof.obligations.size(); ++obligation) {
        if (answers.each[obligation] == Answer::sat) {
            check.breaks.push_back(breakOf(proof.obligations[obligation], scripts));
        }
    }
    return check;
}

}  // namespace

std::vector<LemmaCheck> checkLemmas(const std::vector<LemmaProof>& proofs, int jobs) {
    std::vector<LemmaScripts> scripts;
    std::ranges::transform(proofs, std::back_inserter(scripts), scriptsOf);
    std::vector<LemmaCheck> checks(proofs.size());
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> running(std::min(static_cast<std::size_t>(jobs), proofs.size()));
    for (std::future<void>& job : running) {
        job = std::async(std::launch::async, [&] {
            for (std::size_t lemma = next++; lemma < proofs.size(); lemma = next++) {
                checks[lemma] = checkLemma(proofs[lemma], scripts[lemma]);
            }
        });
    }
    for (std::future<void>& job : running) {
        job.get();
    }
    return checks;
}

}  // namespace tpe::proof
