#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "model/scenario/kind.hpp"
#include "model/scenario/scenario.hpp"

namespace tpe::model {

inline const std::filesystem::path scenarioFolder = TPE_SOURCE_DIR "/model/scenarios";

// The pool's, by names such as "large" and "claims/starts-in-order".
inline std::vector<std::string> shippedScenarioNames() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scenarioFolder)) {
        if (entry.path().extension() == ".json" &&
            kindOf(JsonValue::read(entry.path())) == Kind::pool) {
            names.push_back(entry.path().lexically_relative(scenarioFolder).replace_extension());
        }
    }
    std::ranges::sort(names);
    return names;
}

inline Scenario shippedScenario(const std::string& name) {
    return readScenario(scenarioFolder / (name + ".json"));
}

}  // namespace tpe::model
