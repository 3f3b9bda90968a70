#pragma once

// The model of FutureTask. actions.cpp has its steps, and properties.cpp what must hold.

#include "model/future/scenario.hpp"
#include "model/part/model.hpp"

namespace tpe::model::future {

class FutureModel final : public part::Model {
public:
    FutureModel(FutureScenario scenario, Semantics semantics)
        : scenario_(std::move(scenario)), semantics_(semantics) {}

    const FutureScenario& scenario() const { return scenario_; }

    std::span<const PropertyText> properties() const override;
    std::span<const std::string_view> actionNames() const override;
    Semantics semantics() const override { return semantics_; }
    nlohmann::json scenarioJson() const override;

    part::Packed initialState() const override;
    std::vector<part::Step> successors(part::Bytes packed) const override;
    part::PropertyMask violatedIn(part::Bytes state) const override;
    part::PropertyMask owedIn(part::Bytes state) const override;

    trace::Step traceOf(part::Bytes from, const part::Step& step) const override;
    trace::State stateOf(part::Bytes packed) const override;
    std::optional<KnownFault> knownFaultOf(int property, part::Bytes state) const override;

private:
    FutureScenario scenario_;
    Semantics semantics_;
};

}  // namespace tpe::model::future
