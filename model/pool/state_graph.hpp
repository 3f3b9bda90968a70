#pragma once

#include <string>

#include "model/checker/graph.hpp"
#include "model/checker/limits.hpp"
#include "model/pool/model.hpp"
#include "model/pool/search/codec.hpp"

namespace tpe::model {

// The whole graph of a model, with no reduction.
class StateGraph {
public:
    explicit StateGraph(const Model& model, const checker::Limits& limits = {},
                        int jobs = checker::defaultJobs());

    // Empty if the graph is whole.
    const std::string& limitReached() const { return limitReached_; }

    // Its counts, parents, edges and shortest paths. Edge number n of a state is the step
    // `model.successors(state)[n]`.
    const checker::Graph& shape() const { return graph_; }

    State state(checker::StateId id) const { return codec_.unpack(graph_.bytesOf(id)); }

private:
    detail::Codec codec_;
    checker::Graph graph_;
    std::string limitReached_;
};

}  // namespace tpe::model
