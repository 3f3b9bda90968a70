#include "model/future/model.hpp"

#include "model/future/actions.hpp"
#include "model/future/properties.hpp"

namespace tpe::model::future {

std::span<const PropertyText> FutureModel::properties() const {
    return propertyTexts;
}

std::span<const std::string_view> FutureModel::actionNames() const {
    return actionTexts;
}

part::Packed FutureModel::initialState() const {
    return part::pack(initialStateOf(scenario_));
}

std::vector<part::Step> FutureModel::successors(part::Bytes packed) const {
    const auto state = part::unpack<State>(packed);
    std::vector<part::Step> steps;
    for (int thread = 0; thread < scenario_.threadCount(); ++thread) {
        if (const std::optional<Action> action = enabledAction(scenario_, state, thread)) {
            State next = state;
            take(*action, scenario_, semantics_, next, thread);
            steps.push_back({thread, static_cast<int>(*action), 0, part::pack(next)});
        }
    }
    return steps;
}

part::PropertyMask FutureModel::violatedIn(part::Bytes state) const {
    return future::violatedIn(scenario_, part::unpack<State>(state));
}

part::PropertyMask FutureModel::owedIn(part::Bytes state) const {
    return future::owedIn(scenario_, part::unpack<State>(state));
}

std::optional<KnownFault> FutureModel::knownFaultOf(int property, part::Bytes state) const {
    if (semantics_ == Semantics::repaired) {
        return std::nullopt;
    }
    return knownFaultIn(scenario_, part::unpack<State>(state), property);
}

}  // namespace tpe::model::future
