#include "properties/parts/part.hpp"

#include <nlohmann/json.hpp>

#include "model/part/check.hpp"
#include "properties/parts/lockstep_run.hpp"

namespace tpe::parts {
namespace {

class PartSubject final : public refinement::Subject {
public:
    explicit PartSubject(Part part) : part_(std::move(part)) {}

    [[nodiscard]] std::unique_ptr<refinement::JudgedRun> start() const override {
        return std::make_unique<LockstepRun>(part_);
    }

    [[nodiscard]] std::unique_ptr<model::checker::System> system() const override {
        return std::make_unique<model::part::PartSystem>(*part_.model, 0);
    }

    [[nodiscard]] model::TracedCheck check(const model::checker::Limits& limits) const override {
        return model::part::check(*part_.model,
                                  {.limits = limits, .jobs = model::checker::defaultJobs()});
    }

    [[nodiscard]] std::vector<std::string_view> propertyNames() const override {
        return namesOf(part_.model->properties());
    }

    [[nodiscard]] model::Semantics semantics() const override { return part_.model->semantics(); }
    [[nodiscard]] nlohmann::json scenarioJson() const override {
        return part_.model->scenarioJson();
    }

private:
    Part part_;
};

}  // namespace

refinement::SharedSubject subjectOf(Part part) {
    return std::make_shared<PartSubject>(std::move(part));
}

}  // namespace tpe::parts
