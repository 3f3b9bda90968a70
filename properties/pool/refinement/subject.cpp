#include "properties/pool/refinement/subject.hpp"

#include <nlohmann/json.hpp>

#include "model/pool/search/pool_system.hpp"
#include "model/pool/trace.hpp"
#include "properties/pool/refinement/checked_run.hpp"

namespace tpe::refinement {
namespace {

class PoolSubject final : public Subject {
public:
    explicit PoolSubject(Setup setup)
        : setup_(std::move(setup)), model_(setup_.scenario, setup_.semantics) {}

    [[nodiscard]] std::unique_ptr<JudgedRun> start() const override {
        return startRun(setup_, model_);
    }

    [[nodiscard]] std::unique_ptr<model::checker::System> system() const override {
        return std::make_unique<model::detail::PoolSystem>(model_, std::vector<model::Property>(),
                                                           model::noReductions);
    }

    [[nodiscard]] model::TracedCheck check(const model::Limits& limits) const override {
        model::CheckOptions options{.limits = limits};
        std::ranges::copy(setup_.claims, std::back_inserter(options.properties));
        return traceOf(model_, model::check(model_, options));
    }

    [[nodiscard]] std::vector<std::string_view> propertyNames() const override {
        std::vector<std::string_view> names;
        for (const model::Property property : model::allProperties()) {
            names.push_back(nameOf(property));
        }
        return names;
    }

    [[nodiscard]] model::Semantics semantics() const override { return setup_.semantics; }
    [[nodiscard]] nlohmann::json scenarioJson() const override { return jsonOf(setup_.scenario); }
    [[nodiscard]] const Setup* setup() const override { return &setup_; }

private:
    Setup setup_;
    model::Model model_;
};

}  // namespace

SharedSubject subjectOf(Setup setup) {
    return std::make_shared<PoolSubject>(std::move(setup));
}

}  // namespace tpe::refinement
