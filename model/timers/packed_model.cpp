#include "model/timers/packed_model.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "model/timers/describe.hpp"
#include "model/timers/properties.hpp"

namespace tpe::model::timers {
namespace {

// Ends the list of frames.
constexpr std::uint8_t noMoreThreads = 0xFF;

template <class Value>
    requires std::has_unique_object_representations_v<Value>
void put(part::Packed& bytes, const Value& value) {
    const auto* const first = reinterpret_cast<const std::uint8_t*>(&value);
    bytes.insert(bytes.end(), first, first + sizeof(Value));
}

template <class Value>
Value get(part::Bytes& bytes) {
    const auto value = part::unpack<Value>(bytes);
    bytes = bytes.subspan(sizeof(Value));
    return value;
}

int numberOfAction(const Step& step) {
    return static_cast<int>(step.action) + static_cast<int>(step.inherited);
}

}  // namespace

PackedModel::PackedModel(Scenario scenario, Semantics semantics)
    : model_(std::move(scenario), semantics), poolCodec_(model_.pool()) {}

part::Packed PackedModel::pack(const State& state) const {
    constexpr std::size_t usualSize = 96;
    part::Packed bytes;
    bytes.reserve(usualSize);
    put(bytes, state.now);
    put(bytes, state.sequencer);
    put(bytes, state.policies);
    for (int timer = 0; timer < model_.timerCount(); ++timer) {
        put(bytes, state.timers[timer]);
    }
    for (int thread = 0; thread < model_.pool().threadCount(state.pool); ++thread) {
        if (state.frames[thread] != Frame{}) {
            put(bytes, static_cast<std::uint8_t>(thread));
            put(bytes, state.frames[thread]);
        }
    }
    put(bytes, noMoreThreads);
    detail::Codec::Buffer buffer;
    const part::Bytes pool = poolCodec_.pack(state.pool, buffer);
    bytes.insert(bytes.end(), pool.begin(), pool.end());
    return bytes;
}

State PackedModel::unpack(part::Bytes bytes) const {
    State state;
    state.now = get<Time>(bytes);
    state.sequencer = get<std::uint8_t>(bytes);
    state.policies = get<Policies>(bytes);
    for (int timer = 0; timer < model_.timerCount(); ++timer) {
        state.timers[timer] = get<Timer>(bytes);
    }
    for (int thread = get<std::uint8_t>(bytes); thread != noMoreThreads;
         thread = get<std::uint8_t>(bytes)) {
        state.frames[thread] = get<Frame>(bytes);
    }
    state.pool = poolCodec_.unpack(bytes);
    return state;
}

std::span<const part::PropertyText> PackedModel::properties() const {
    return propertyTexts();
}

// The subclass's actions, and then the pool's.
std::span<const std::string_view> PackedModel::actionNames() const {
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> all;
        all.reserve(timers::ownActionCount + actionCount);
        for (int action = 0; action < timers::ownActionCount; ++action) {
            all.push_back(nameOf(static_cast<Action>(action)));
        }
        for (int action = 0; action < actionCount; ++action) {
            all.push_back(model::nameOf(static_cast<model::Action>(action)));
        }
        return all;
    }();
    return names;
}

nlohmann::json PackedModel::scenarioJson() const {
    return jsonOf(model_.scenario());
}

std::vector<part::Step> PackedModel::successors(part::Bytes state) const {
    const std::vector<Step> steps = model_.successors(unpack(state));
    std::vector<part::Step> packed;
    packed.reserve(steps.size());
    for (const Step& step : steps) {
        packed.push_back({.thread = step.thread,
                          .action = numberOfAction(step),
                          .choice = static_cast<int>(packed.size()),
                          .next = pack(step.next)});
    }
    return packed;
}

part::PropertyMask PackedModel::violatedIn(part::Bytes state) const {
    return timers::violatedIn(model_, unpack(state));
}

part::PropertyMask PackedModel::owedIn(part::Bytes state) const {
    return timers::owedIn(model_, unpack(state));
}

trace::Step PackedModel::traceOf(part::Bytes from, const part::Step& step) const {
    const State state = unpack(from);
    return timers::traceOf(model_, state,
                           model_.successors(state).at(static_cast<std::size_t>(step.choice)));
}

trace::State PackedModel::stateOf(part::Bytes state) const {
    return timers::stateOf(model_, unpack(state));
}

std::optional<KnownFault> PackedModel::knownFaultOf(int property, part::Bytes state) const {
    return timers::knownFaultOf(model_, property, unpack(state));
}

}  // namespace tpe::model::timers
