#include "model/pool/state_graph.hpp"

#include "model/pool/search/pool_system.hpp"

namespace tpe::model {

StateGraph::StateGraph(const Model& model, const checker::Limits& limits, int jobs)
    : codec_(model) {
    checker::SearchResult result = checker::search(detail::PoolSystem(model, {}, noReductions),
                                                   {.limits = limits, .jobs = jobs});
    graph_ = std::move(result.graph);
    limitReached_ = std::move(result.limitReached);
}

}  // namespace tpe::model
