#include "model/proof/script.hpp"

#include <algorithm>
#include <unordered_set>

#include "model/proof/logic/smt_text.hpp"

namespace tpe::model::proof {
namespace {

std::string assertionOfAny(const std::vector<Clause>& breaches) {
    std::string text = "(assert (or false\n";
    for (const Clause& breach : breaches) {
        text += "; " + breach.words + '\n' + smtTextOf(breach.term) + '\n';
    }
    return text + "))\n";
}

}  // namespace

std::string assertionsOf(const std::vector<Clause>& clauses) {
    std::unordered_set<Term> asserted{truth(true)};
    std::string text;
    std::string_view words;
    for (const Clause& clause : clauses) {
        if (!asserted.insert(clause.term).second) {
            continue;
        }
        if (clause.words != words) {
            words = clause.words;
            text += "; " + clause.words + '\n';
        }
        text += "(assert " + smtTextOf(clause.term) + ")\n";
    }
    return text;
}

std::string queryOf(Term term) {
    return "(push 1)\n(assert " + smtTextOf(term) + ")\n(check-sat)\n(pop 1)\n";
}

Term anyOf(const std::vector<Clause>& breaches) {
    std::vector<Term> terms;
    std::ranges::transform(breaches, std::back_inserter(terms), &Clause::term);
    return disjunction(terms);
}

std::map<std::string, std::string> obligationFiles(const std::vector<LemmaProof>& proofs) {
    std::vector<Clause> hypothesis;
    std::map<std::string, Obligation> byAction;
    for (const LemmaProof& proof : proofs) {
        std::ranges::copy(proof.hypothesis, std::back_inserter(hypothesis));
        for (const Obligation& obligation : proof.obligations) {
            Obligation& joined = byAction[obligation.action];
            joined.assumesHypothesis = obligation.assumesHypothesis;
            for (const Clause& breach : obligation.breaches) {
                joined.breaches.push_back({proof.name + ": " + breach.words, breach.term});
            }
        }
    }
    const std::string declarations = smtDeclarations();
    const std::string invariant = "\n; The invariant holds.\n" + assertionsOf(hypothesis);
    std::map<std::string, std::string> files;
    for (const auto& [action, obligation] : byAction) {
        std::string& text = files[action + ".smt2"];
        text = std::string(obligationHeading) + " It is met if the answer is unsat.\n";
        text += declarations;
        text += obligation.assumesHypothesis ? invariant : "";
        text += "\n; " + action + " makes one of these clauses false.\n";
        text += assertionOfAny(obligation.breaches) + "(check-sat)\n";
    }
    return files;
}

}  // namespace tpe::model::proof
