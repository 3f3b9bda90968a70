#include "model/part/check.hpp"

#include <nlohmann/json.hpp>

#include "model/pool/model.hpp"
#include "model/scenario/json_file.hpp"

namespace tpe::model::part {
namespace {

TracedCounterexample traceOf(const Model& model, int property, const checker::Lasso& lasso) {
    checker::Path path = lasso.prefix;
    path.insert(path.end(), lasso.cycle.begin(), lasso.cycle.end());
    std::vector<trace::Step> described;
    std::vector<Turn> turns;
    Packed state = model.initialState();
    for (const std::uint32_t position : path) {
        const std::vector<Step> steps = model.successors(state);
        const Step& step = steps.at(position);
        const auto rivals =
            std::ranges::count(std::span(steps).first(position), step.thread, &Step::thread);
        described.push_back(model.traceOf(state, step));
        turns.push_back({step.thread, static_cast<std::size_t>(rivals)});
        state = step.next;
    }
    TracedCounterexample found =
        counterexampleUnder({.property = model.properties()[static_cast<std::size_t>(property)],
                             .semantics = model.semantics(),
                             .scenario = fileTextOf(model.scenarioJson()),
                             .isOwed = (model.violatedIn(state) >> property & 1U) == 0,
                             .cycleLength = lasso.cycle.size()});
    found.traced.steps = std::move(described);
    found.traced.finalState = model.stateOf(state);
    found.turns = std::move(turns);
    found.fault = model.knownFaultOf(property, state);
    return found;
}

}  // namespace

checker::Expansion PartSystem::expand(const checker::StateList& states) const {
    checker::Expansion expansion;
    for (std::size_t index = 0; index < states.size(); ++index) {
        const Bytes state = states[index];
        std::vector<Step> steps;
        try {
            steps = model_.successors(state);
        } catch (const OutOfWorkerSlots& limit) {
            expansion.limitReached = limit.what();
            break;
        }
        for (const Step& step : steps) {
            expansion.targets.push(step.next);
            expansion.transitions.push_back(
                {static_cast<std::uint8_t>(step.thread), static_cast<std::uint8_t>(step.action)});
        }
        expansion.sources.push_back({model_.violatedIn(state) & properties_,
                                     model_.owedIn(state) & properties_,
                                     static_cast<std::uint32_t>(steps.size())});
    }
    return expansion;
}

TracedCheck check(const Model& model, const checker::SearchOptions& options,
                  PropertyMask properties) {
    const checker::SearchResult found = search(PartSystem(model, properties), options);
    TracedCheck checked{{}, found.limitReached, found.progress};
    for (const auto& [property, lasso] : found.violations) {
        checked.counterexamples.push_back(traceOf(model, property, lasso));
    }
    return checked;
}

}  // namespace tpe::model::part
