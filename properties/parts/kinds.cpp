#include "properties/parts/kinds.hpp"

#include "model/future/properties.hpp"
#include "model/timers/properties.hpp"
#include "properties/parts/future/future_part.hpp"
#include "properties/parts/timers/timers_part.hpp"

namespace tpe::parts {
namespace {

struct PartKind {
    model::Kind kind;
    Part (*read)(const model::JsonValue&, model::Semantics);
    std::span<const model::PropertyText> properties;
};

std::vector<PartKind> partKinds() {
    return {
        {model::Kind::futures, readFutures, model::future::propertyTexts},
        {model::Kind::scheduler, timers::readTimers, model::timers::propertyTexts()},
    };
}

}  // namespace

std::optional<Part> partFrom(const model::JsonValue& scenario, model::Semantics semantics) {
    for (const PartKind& each : partKinds()) {
        if (each.kind == kindOf(scenario)) {
            return each.read(scenario, semantics);
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> propertyNames() {
    std::vector<std::string_view> names;
    for (const PartKind& each : partKinds()) {
        std::ranges::copy(namesOf(each.properties), std::back_inserter(names));
    }
    return names;
}

}  // namespace tpe::parts
