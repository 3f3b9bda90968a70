#pragma once

#include <array>

#include "model/future/state.hpp"
#include "model/part/model.hpp"

namespace tpe::model::future {

enum FutureProperty {
    oneOutcome,
    doneIsFinal,
    calledAtMostOnce,
    everyWaiterWakes,
    noStrayInterrupt
};

inline constexpr auto propertyTexts = std::to_array<PropertyText>({
    {"OneOutcome", "a future ends at most once, and every call reports that ending"},
    {"DoneIsFinal", "a get that begins on a done future neither times out nor is interrupted"},
    {"CalledAtMostOnce",
     "a callable is called again only after runAndReset has completed the call before"},
    {"EveryWaiterWakes",
     "every call returns, but for a callable that blocks and a get of a future that may still run"},
    {"NoStrayInterrupt",
     "the interrupt of cancel(true) reaches no later task or get of the runner's"},
});

part::PropertyMask violatedIn(const FutureScenario& scenario, const State& state);
part::PropertyMask owedIn(const FutureScenario& scenario, const State& state);

std::optional<KnownFault> knownFaultIn(const FutureScenario& scenario, const State& state,
                                       int property);

}  // namespace tpe::model::future
