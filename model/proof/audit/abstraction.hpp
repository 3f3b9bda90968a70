#pragma once

#include <unordered_map>

#include "model/pool/model.hpp"
#include "model/proof/audit/valuation.hpp"

namespace tpe::model::proof {

// Reads the states of one scenario's search as values of the proof's variables.
class Abstraction {
public:
    // For states that use no more slots than that, and their successors.
    Abstraction(const Model& model, int slots);

    // The scenario's constants are set, and all else is 0.
    const Valuation& ofScenario() const { return ofScenario_; }

    Valuation of(const State& state) const;

    // The proof's number for a thread of the search.
    int numberOf(int thread) const;

    Term variableNamed(std::string_view name) const { return variables_.at(name).term; }

private:
    struct Named {
        Term term;
        Term size;  // Of a set or the queue.
    };

    void readThread(const State& state, int number, Valuation& valuation) const;

    const Model& model_;
    std::unordered_map<std::string_view, Named> variables_;
    Valuation ofScenario_;
};

}  // namespace tpe::model::proof
