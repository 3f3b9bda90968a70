#pragma once

#include <optional>

#include "model/checker/search.hpp"
#include "model/pool/check.hpp"
#include "model/pool/search/codec.hpp"
#include "model/pool/search/partial_order.hpp"
#include "model/pool/search/symmetry.hpp"

namespace tpe::model::detail {

inline checker::PropertyMask maskOf(Property property) {
    return checker::PropertyMask{1} << static_cast<int>(property);
}

// The model as the checker sees it. A transition is one step, or under the partial-order reduction
// several steps of one thread.
class PoolSystem final : public checker::System {
public:
    PoolSystem(const Model& model, const std::vector<Property>& properties, Reductions reductions);

    std::vector<std::uint8_t> initialState() const override;
    checker::Expansion expand(const checker::StateList& states) const override;

    // The run of the unreduced model that a path through this system stands for.
    std::vector<Step> replay(const checker::Path& path) const;

private:
    struct Walk;

    checker::PropertyMask violatedIn(const State& state) const;
    void walk(const State& from, int thread, checker::PropertyMask violated, Walk& walk) const;
    std::vector<Step> transitionAt(const State& state, std::uint32_t position) const;

    const Model& model_;
    Codec codec_;
    std::optional<PartialOrder> partialOrder_;
    std::optional<Symmetry> symmetry_;
    std::vector<Property> invariants_;
    std::vector<Property> stepProperties_;
    std::vector<Property> eventualities_;
};

}  // namespace tpe::model::detail
