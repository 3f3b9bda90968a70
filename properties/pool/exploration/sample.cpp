#include "properties/pool/exploration/sample.hpp"

#include <algorithm>
#include <string_view>

#include "impl/engine/explore.hpp"
#include "impl/sim/plan.hpp"
#include "properties/pool/refinement/port.hpp"

namespace tpe::exploration {
namespace {

// Counts by hash, and up to a bound, since the count decides nothing.
class StateCounter {
public:
    void add(model::checker::Bytes bytes) {
        constexpr std::size_t mostStates = 10'000'000;
        constexpr std::size_t smallestBatch = 1 << 16;
        if (distinct_ >= mostStates) {
            return;
        }
        const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        hashes_.push_back(std::hash<std::string_view>{}(text));
        if (hashes_.size() > 2 * distinct_ + smallestBatch) {
            count();
        }
    }

    std::size_t count() {
        const auto added = hashes_.begin() + static_cast<std::ptrdiff_t>(distinct_);
        std::sort(added, hashes_.end());
        std::inplace_merge(hashes_.begin(), added, hashes_.end());
        hashes_.erase(std::unique(hashes_.begin(), hashes_.end()), hashes_.end());
        return distinct_ = hashes_.size();
    }

private:
    std::vector<std::size_t> hashes_;
    std::size_t distinct_ = 0;
};

}  // namespace

Report sample(const SharedSubject& subject, const Sampling& sampling, Budget budget) {
    const bool isOfAPort = subject->port() != nullptr;
    StateCounter states;
    Report report;
    refinement::Result result;
    const auto start = [&] {
        auto run = subject->start();
        run->showStatesTo([&](model::checker::Bytes state) { states.add(state); });
        return run;
    };
    const auto keep = [&](engine::Run& run) {
        result = static_cast<refinement::JudgedRun&>(run).result();
    };
    const auto goesOn = [&] {
        report.add(subject, result, budget);
        // A port that has left the model once would mostly do so again, at a far higher cost.
        if (isOfAPort && report.violates(refinement::refinesModel)) {
            return false;
        }
        return report.schedules >= sampling.schedules || budget.allowsMore(report);
    };
    if (sampling.schedules > 0 && budget.allowsMore(report)) {
        engine::Plan plan = detail::planOf({.strategy = sampling.strategy,
                                            .schedules = sampling.schedules,
                                            .seed = sampling.seed});
        if (isOfAPort && plan.sampling == engine::Sampling::mixed) {
            plan.sampling = engine::Sampling::mostlyPos;
        }
        if (explore(start, plan, {keep, goesOn}).ending == engine::Ending::notDeterministic) {
            if (isOfAPort) {
                throw refinement::PortFailure(std::string(refinement::portIsNotDeterministic));
            }
            report.limitReached = "code that does something else under the same schedule";
        }
    }
    report.explainIfEmpty("no schedule was asked for");
    report.states = states.count();
    return report;
}

}  // namespace tpe::exploration
