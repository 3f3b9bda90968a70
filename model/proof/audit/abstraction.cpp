#include "model/proof/audit/abstraction.hpp"

#include "model/pool/callers.hpp"
#include "model/pool/observations.hpp"
#include "model/proof/fields.hpp"

namespace tpe::model::proof {
namespace {

template <typename Entry, int size>
Entry entryOrDefault(const Table<Entry, size>& table, int index) {
    return index >= 0 && index < size ? table[index] : Entry{};
}

}  // namespace

Abstraction::Abstraction(const Model& model, int slots)
    : model_(model),
      ofScenario_(none - model.clientCount(), std::max(slots, model.taskCount()) + 1) {
    for (const Variable& variable : variables()) {
        variables_[variable.name].term = variable.term;
        if (const std::string_view name = variable.name; name.ends_with(".size")) {
            variables_[name.substr(0, name.rfind('.'))].size = variable.term;
        }
    }
    visitScenarioFields(model.scenario(), [this](std::string_view name, auto value) {
        ofScenario_.at(variableNamed(name)) = static_cast<int>(value);
    });
    ofScenario_.at(variableNamed("taskCount")) = model.taskCount();
    ofScenario_.at(variableNamed("setsKeepAlive")) = model.setsKeepAlive();
    for (int task = 0; task < model.taskCount(); ++task) {
        ofScenario_.at(variableNamed("behaviour"), task) =
            static_cast<int>(model.task(task).behaviour);
    }
}

int Abstraction::numberOf(int thread) const {
    const int slot = model_.slotOfThread(thread);
    return slot >= 0 ? slot : none - 1 - thread;
}

Valuation Abstraction::of(const State& state) const {
    Valuation valuation = ofScenario_;
    visitStateFields(state, [&]<typename Field>(std::string_view name, const Field& field) {
        const auto [variable, size] = variables_.at(name);
        if constexpr (requires { field.empty(); }) {
            valuation.at(size) = field.size();
            for (const int member : field) {
                ++valuation.at(variable, member);
            }
        } else if constexpr (requires { field.values; }) {
            for (int index = valuation.first(); index < valuation.end(); ++index) {
                valuation.at(variable, index) = static_cast<int>(entryOrDefault(field, index));
            }
        } else {
            valuation.at(variable) = static_cast<int>(field);
        }
    });
    valuation.at(variableNamed("mainLock")) =
        state.mainLock == none ? none : numberOf(state.mainLock);
    for (int number = valuation.first(); number < valuation.end(); ++number) {
        readThread(state, number, valuation);
    }
    for (int task = 0; task < model_.taskCount(); ++task) {
        valuation.at(variableNamed("submitted"), task) = model_.isSubmitted(state, task);
    }
    valuation.at(variableNamed("shutdownNowReturned")) = detail::anyReturnedCall(
        model_, state, [](const Call& call) { return call.kind == CallKind::shutdownNow; });
    return valuation;
}

void Abstraction::readThread(const State& state, int number, Valuation& valuation) const {
    const int index = number >= 0 ? model_.threadOfSlot(number) : none - 1 - number;
    Thread thread = entryOrDefault(state.threads, index);
    if (detail::isLent(thread)) {
        thread.worker = none;  // The proof leaves open who waits for whom.
    }
    const auto read = [&]<typename Field>(std::string_view name, const Field& field) {
        const auto [variable, size] = variables_.at(name);
        if constexpr (std::same_as<Field, SlotSet>) {
            valuation.at(size, number) = field.size();
            for (const int member : field) {
                valuation.at(variable, number, member) = 1;
            }
        } else {
            valuation.at(variable, number) = static_cast<int>(field);
        }
    };
    visitThreadFields(thread, read);
    const bool isInACall = number < none && thread.pc != Action::None;
    const Call call = isInACall ? model_.callsOf(index)[thread.call] : Call{};
    visitCallFields(call, read);
}

}  // namespace tpe::model::proof
