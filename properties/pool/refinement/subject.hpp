#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "model/result/traced_check.hpp"
#include "properties/pool/refinement/judged_run.hpp"
#include "properties/pool/refinement/setup.hpp"

namespace tpe::refinement {

// What is explored: a scenario of any kind, with its model and its code. It outlives what it makes.
class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    [[nodiscard]] virtual std::unique_ptr<JudgedRun> start() const = 0;
    // The model with no reduction and no property.
    [[nodiscard]] virtual std::unique_ptr<model::checker::System> system() const = 0;
    // Checks the model for all that a run is judged on.
    [[nodiscard]] virtual model::TracedCheck check(const model::checker::Limits& limits) const = 0;
    // In the order in which reports list them.
    [[nodiscard]] virtual std::vector<std::string_view> propertyNames() const = 0;

    [[nodiscard]] virtual model::Semantics semantics() const = 0;
    [[nodiscard]] virtual nlohmann::json scenarioJson() const = 0;
    // Null unless the scenario is a pool's.
    [[nodiscard]] virtual const Setup* setup() const { return nullptr; }
    // Null for our own code.
    [[nodiscard]] Port* port() const { return setup() != nullptr ? setup()->port : nullptr; }
};

using SharedSubject = std::shared_ptr<const Subject>;

SharedSubject subjectOf(Setup setup);

}  // namespace tpe::refinement
