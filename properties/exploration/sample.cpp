#include "properties/exploration/sample.hpp"

#include <string_view>
#include <unordered_set>

#include "model/pool/search/codec.hpp"
#include "properties/simulation/run.hpp"
#include "sim/sampler.hpp"

namespace tpe::exploration {
namespace {

// Counts by hash, and up to a bound, since the count decides nothing.
class StateCounter {
public:
    explicit StateCounter(const model::Model& model) : codec_(model) {}

    void add(const model::State& state) {
        constexpr std::size_t mostStates = 10'000'000;
        if (hashes_.size() < mostStates) {
            const auto bytes = codec_.pack(state, buffer_);
            const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
            hashes_.insert(std::hash<std::string_view>{}(text));
        }
    }

    [[nodiscard]] std::size_t count() const { return hashes_.size(); }

private:
    model::detail::Codec codec_;
    model::detail::Codec::Buffer buffer_{};
    std::unordered_set<std::size_t> hashes_;
};

simulation::Result runOnce(const Setup& setup, const model::Model& model, detail::Sampler& sampler,
                           StateCounter& states) {
    simulation::Run run(setup, model);
    sampler.beginRun();
    for (;;) {
        if (const simulation::Refinement* const refinement = run.refinement()) {
            states.add(refinement->state());
        }
        if (run.moves().empty()) {
            return run.result();
        }
        run.make(sampler.pick(run.moves()));
    }
}

}  // namespace

Report sample(const Setup& setup, const Sampling& sampling, Budget budget) {
    const model::Model model(setup.scenario, setup.semantics);
    detail::Sampler sampler(sampling.strategy, sampling.seed);
    StateCounter states(model);
    Report report;
    while (report.schedules < sampling.schedules && budget.allowsMore(report)) {
        report.add(setup, model, runOnce(setup, model, sampler, states));
        report.states = states.count();
    }
    return report;
}

}  // namespace tpe::exploration
