#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "model/scenario/kind.hpp"
#include "properties/pool/exploration/report.hpp"

namespace tpe::testing {

inline const std::filesystem::path scenarioDirectory = TPE_SOURCE_DIR "/model/scenarios";
inline constexpr std::array bothSemantics{model::Semantics::jdk, model::Semantics::repaired};

// As "stranded-task" or "limits/no-thread-starts".
inline std::vector<std::string> scenarioNames(model::Kind kind = model::Kind::pool) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scenarioDirectory)) {
        const std::filesystem::path path = entry.path().lexically_relative(scenarioDirectory);
        if (path.extension() == ".json" && kindOf(model::JsonValue::read(entry.path())) == kind) {
            names.push_back(path.parent_path() / path.stem());
        }
    }
    std::ranges::sort(names);
    return names;
}

// With the claims that the scenario is known to refute.
inline refinement::Setup setupOf(const std::string& name, model::Semantics semantics) {
    refinement::Setup setup{model::readScenario(scenarioDirectory / (name + ".json")), semantics};
    for (const model::Property claim : model::claims()) {
        if (std::ranges::count(setup.scenario.expect.under(semantics), claim) > 0) {
            setup.claims.push_back(claim);
        }
    }
    return setup;
}

inline std::string joined(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) {
        text += text.empty() ? name : " " + name;
    }
    return text;
}

inline std::vector<std::string> expectedOf(const refinement::Setup& setup) {
    std::vector<std::string> names;
    for (const model::Property property : setup.scenario.expect.under(setup.semantics)) {
        names.emplace_back(nameOf(property));
    }
    return names;
}

}  // namespace tpe::testing
