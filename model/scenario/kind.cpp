#include "model/scenario/kind.hpp"

#include <fmt/format.h>

#include <array>

namespace tpe::model {

std::string_view nameOf(Kind kind) {
    constexpr std::array<std::string_view, 3> names{"pool", "futures", "scheduler"};
    return names.at(static_cast<std::size_t>(kind));
}

Kind kindOf(const JsonValue& scenario) {
    for (const Kind kind : {Kind::pool, Kind::futures, Kind::scheduler}) {
        if (scenario.optional(std::string(nameOf(kind)))) {
            return kind;
        }
    }
    return Kind::pool;
}

void requirePoolScenario(const JsonValue& scenario, std::string_view taker) {
    if (const Kind kind = kindOf(scenario); kind != Kind::pool) {
        scenario.fail(fmt::format("this is a {} scenario, and {} takes only pool scenarios",
                                  nameOf(kind), taker));
    }
}

}  // namespace tpe::model
