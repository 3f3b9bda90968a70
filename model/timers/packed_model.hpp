#pragma once

#include "model/part/model.hpp"
#include "model/pool/search/codec.hpp"
#include "model/timers/model.hpp"

namespace tpe::model::timers {

// The model as the commands see it. A step's `choice` is its place among Model::successors().
class PackedModel final : public part::Model {
public:
    PackedModel(Scenario scenario, Semantics semantics);

    const timers::Model& unpacked() const { return model_; }
    part::Packed pack(const State& state) const;
    State unpack(part::Bytes bytes) const;

    std::span<const part::PropertyText> properties() const override;
    std::span<const std::string_view> actionNames() const override;
    std::size_t ownActionCount() const override { return timers::ownActionCount; }
    Semantics semantics() const override { return model_.pool().semantics(); }
    nlohmann::json scenarioJson() const override;

    part::Packed initialState() const override { return pack(model_.initialState()); }
    std::vector<part::Step> successors(part::Bytes state) const override;
    part::PropertyMask violatedIn(part::Bytes state) const override;
    part::PropertyMask owedIn(part::Bytes state) const override;

    trace::Step traceOf(part::Bytes from, const part::Step& step) const override;
    trace::State stateOf(part::Bytes state) const override;
    std::optional<KnownFault> knownFaultOf(int property, part::Bytes state) const override;

private:
    timers::Model model_;
    detail::Codec poolCodec_;
};

}  // namespace tpe::model::timers
