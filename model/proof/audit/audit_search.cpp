#include "model/proof/audit/audit_search.hpp"

#include "model/pool/search/pool_system.hpp"
#include "model/proof/audit/auditor.hpp"

namespace tpe::model::proof {
namespace {

class SearchAudit {
public:
    SearchAudit(const Model& model, const Invariant& invariant, const Transitions& transitions,
                AuditResult& result)
        : model_(model),
          invariant_(invariant),
          transitions_(transitions),
          partialOrder_(model, defaultProperties()),
          result_(result) {
        if (!auditor_->startMatches()) {
            result_.unmatched.insert("Start");
        }
    }

    void visitStored(const State& state) { visit(state, model_.successors(state)); }

private:
    // The search does not store the states within a transition, but it judges them.
    void visit(const State& state, const std::vector<Step>& steps) {
        makeRoomFor(state);
        ++result_.states;
        for (std::string& name : auditor_->falseIn(state)) {
            result_.falseClauses.insert(std::move(name));
        }
        const std::vector<const Row*> rows = auditor_->rowsOf(state, steps);
        for (std::size_t edge = 0; edge < steps.size(); ++edge) {
            const Step& step = steps[edge];
            ++result_.edges;
            if (rows[edge] == nullptr) {
                result_.unmatched.emplace(nameOf(step.action));
            } else {
                result_.rowsTaken.insert(rows[edge]);
            }
            if (partialOrder_.continuesAfter(step)) {
                visit(step.next, model_.successors(step.next, step.thread));
            }
        }
    }

    void makeRoomFor(const State& state) {
        if (const int used = model_.threadCount(state) - model_.clientCount(); used > slots_) {
            slots_ = used;
            auditor_.emplace(model_, slots_, invariant_, transitions_);
        }
    }

    const Model& model_;
    const Invariant& invariant_;
    const Transitions& transitions_;
    detail::PartialOrder partialOrder_;
    AuditResult& result_;
    int slots_ = 1;
    std::optional<Auditor> auditor_{std::in_place, model_, slots_, invariant_, transitions_};
};

}  // namespace

void auditSearch(const Model& model, const Invariant& invariant, const Transitions& transitions,
                 std::size_t most, AuditResult& result) {
    const detail::PoolSystem system(model, defaultProperties(), {});
    const checker::SearchResult searched = search(system, {.fairness = checker::Fairness::none});
    if (!searched.limitReached.empty()) {
        result.limitReached = searched.limitReached;
    }
    const detail::Codec codec(model);
    SearchAudit audit(model, invariant, transitions, result);
    const auto stride = static_cast<checker::StateId>(searched.graph.stateCount() / most + 1);
    for (checker::StateId id = 0; id < searched.graph.stateCount(); id += stride) {
        audit.visitStored(codec.unpack(searched.graph.bytesOf(id)));
    }
}

}  // namespace tpe::model::proof
