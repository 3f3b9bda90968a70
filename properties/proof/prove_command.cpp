#include "properties/proof/prove_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "impl/trace/text.hpp"
#include "properties/proof/check_lemmas.hpp"
#include "properties/proof/smt_folder.hpp"
#include "properties/report/console.hpp"
#include "properties/report/json.hpp"
#include "properties/report/report_files.hpp"

namespace tpe::proof {
namespace {

using model::proof::Lemma;
using model::proof::LemmaProof;

// A lemma together with those that it rests on.
struct Conclusion {
    std::string name;
    std::size_t obligations = 0;
    double seconds = 0;
    std::vector<std::string> breaksAt{};
    // A sentence for each thing that is missing. With none, it holds.
    std::vector<std::string> gaps{};

    trace::Verdict verdict() const {
        return gaps.empty() ? trace::Verdict::holds : trace::Verdict::inconclusive;
    }
};

void addGaps(Conclusion& conclusion, const std::string& lemma, const LemmaCheck& check) {
    for (const Break& found : check.breaks) {
        if (std::ranges::count(conclusion.breaksAt, found.action) == 0) {
            conclusion.breaksAt.push_back(found.action);
        }
        const std::string whose = lemma == conclusion.name ? "" : " of the lemma " + lemma;
        conclusion.gaps.push_back(fmt::format("The induction{} breaks at {}: {}.", whose,
                                              found.action, fmt::join(found.clauses, "; ")));
    }
    const std::string undecided = "Not decided: " + check.trouble + '.';
    if (!check.trouble.empty() && std::ranges::count(conclusion.gaps, undecided) == 0) {
        conclusion.gaps.push_back(undecided);
    }
}

Conclusion conclusionOf(const LemmaProof& proof, const std::vector<LemmaProof>& proofs,
                        const std::vector<LemmaCheck>& checks) {
    Conclusion conclusion{proof.name};
    for (std::size_t lemma = 0; lemma < proofs.size(); ++lemma) {
        if (std::ranges::count(proof.restsOn, proofs[lemma].name) != 0) {
            conclusion.obligations += proofs[lemma].obligations.size();
            conclusion.seconds += checks[lemma].seconds;
            addGaps(conclusion, proofs[lemma].name, checks[lemma]);
        }
    }
    return conclusion;
}

trace::Result resultOf(const Conclusion& conclusion, model::Semantics semantics) {
    return {conclusion.name,
            conclusion.verdict(),
            fmt::format("{} under {} ({} obligations, {:.1f} s)", nameOf(conclusion.verdict()),
                        nameOf(semantics), conclusion.obligations, conclusion.seconds),
            conclusion.gaps,
            {},
            conclusion.seconds};
}

std::string jsonLineOf(const Conclusion& conclusion) {
    reports::Json line{{"property", conclusion.name},
                       {"verdict", nameOf(conclusion.verdict())},
                       {"obligations", conclusion.obligations},
                       {"seconds", reports::roundedSeconds(conclusion.seconds)}};
    if (!conclusion.gaps.empty()) {
        line["breaksAt"] = conclusion.breaksAt;
        line["notes"] = conclusion.gaps;
    }
    return reports::jsonLine(line);
}

}  // namespace

reports::ExitStatus prove(const ProveRequest& request) {
    using namespace model::proof;
    if (!request.smtFolder.empty()) {
        clearSmtFolder(request.smtFolder);
    }
    const Transitions transitions = transitionsUnder(request.semantics);
    const Invariant invariant = invariantUnder(request.semantics);
    std::vector<std::string> reported;
    for (const Lemma& lemma : invariant.lemmas) {
        if (request.lemmas || lemma.statesAProperty) {
            reported.push_back(lemma.name);
        }
    }
    const std::vector<LemmaProof> proofs = proofsOf(reported, invariant, transitions);
    const std::vector<LemmaCheck> checks = checkLemmas(proofs, request.jobs);

    std::vector<LemmaProof> proved;
    std::vector<trace::Result> results;
    for (const LemmaProof& proof : proofs) {
        const Conclusion conclusion = conclusionOf(proof, proofs, checks);
        if (conclusion.gaps.empty()) {
            proved.push_back(proof);
        }
        if (std::ranges::count(reported, proof.name) != 0) {
            results.push_back(resultOf(conclusion, request.semantics));
            reports::printResult(request.json ? jsonLineOf(conclusion) : textOf(results.back()));
        }
    }
    if (!request.smtFolder.empty()) {
        writeSmtFolder(request.smtFolder, proved);
    }
    return publish(request.ci, results);
}

}  // namespace tpe::proof
