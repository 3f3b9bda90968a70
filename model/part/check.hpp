#pragma once

#include "model/checker/search.hpp"
#include "model/part/model.hpp"
#include "model/result/traced_check.hpp"

namespace tpe::model::part {

inline constexpr PropertyMask everyProperty = ~PropertyMask{0};

// The model as the checker sees it, with only the properties in the mask.
class PartSystem final : public checker::System {
public:
    PartSystem(const Model& model, PropertyMask properties)
        : model_(model), properties_(properties) {}

    Packed initialState() const override { return model_.initialState(); }
    checker::Expansion expand(const checker::StateList& states) const override;

private:
    const Model& model_;
    PropertyMask properties_;
};

TracedCheck check(const Model& model, const checker::SearchOptions& options = {},
                  PropertyMask properties = everyProperty);

}  // namespace tpe::model::part
