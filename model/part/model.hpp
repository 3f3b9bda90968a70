#pragma once

// What the model of a part of the library implements: FutureTask's, and the scheduled pool's. It
// has no reductions, so it is its own system for the checker.

#include <cstring>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "impl/trace/trace.hpp"
#include "model/checker/system.hpp"
#include "model/result/traced_check.hpp"

namespace tpe::model::part {

using checker::Bytes;
using checker::PropertyMask;
using Packed = std::vector<std::uint8_t>;

template <class State>
    requires std::has_unique_object_representations_v<State>
Packed pack(const State& state) {
    Packed bytes(sizeof(State));
    std::memcpy(bytes.data(), &state, sizeof(State));
    return bytes;
}

template <class State>
    requires std::has_unique_object_representations_v<State>
State unpack(Bytes bytes) {
    State state;
    std::memcpy(&state, bytes.data(), sizeof(State));
    return state;
}

struct Step {
    int thread = 0;  // Below checker::threadLimit. Each thread is weakly fair.
    int action = 0;  // An index into actionNames().
    int choice = 0;  // Tells apart the steps of one thread and action.
    Packed next{};
};

using model::PropertyText;

// One scenario under one semantics. The checker calls it from several threads at once.
class Model {
public:
    virtual ~Model() = default;

    // Property number n has bit n of a mask.
    virtual std::span<const PropertyText> properties() const = 0;
    virtual std::span<const std::string_view> actionNames() const = 0;
    // The actions after these are the pool's, and the part need not take them all.
    virtual std::size_t ownActionCount() const { return actionNames().size(); }
    virtual Semantics semantics() const = 0;
    // What the scenario's reader reads back.
    virtual nlohmann::json scenarioJson() const = 0;

    virtual Packed initialState() const = 0;
    // In a fixed order. A model that has a pool may throw OutOfWorkerSlots.
    virtual std::vector<Step> successors(Bytes state) const = 0;
    // A property of steps leaves a mark in the state.
    virtual PropertyMask violatedIn(Bytes state) const = 0;
    // Violated by a fair run that ends in such a state, or stays in such states for ever.
    virtual PropertyMask owedIn(Bytes state) const = 0;

    virtual trace::Step traceOf(Bytes from, const Step& step) const = 0;
    virtual trace::State stateOf(Bytes state) const = 0;
    // The fault of Java's, if any, that makes a run violate the property in this state.
    virtual std::optional<KnownFault> knownFaultOf(int property, Bytes state) const = 0;
};

}  // namespace tpe::model::part
