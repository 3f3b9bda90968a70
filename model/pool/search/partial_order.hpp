#pragma once

#include "model/pool/model.hpp"

namespace tpe::model::detail {

// Says when a thread may take its next action at once, with no other thread in between. Every run
// can be reordered into one that does so, with the same verdict on each property.
class PartialOrder {
public:
    PartialOrder(const Model& model, const std::vector<Property>& properties);

    bool continuesAfter(const Step& step) const;

private:
    // For each client, how many of its calls must return before it can write a setting no more.
    using Writers = Table<int, maxClients>;

    Writers writersOf(CallKind setter) const;
    bool isFinal(const Writers& writers, const State& state) const;
    bool commutesWithEveryOther(Action action, const State& state, int thread) const;

    const Model& model_;
    Writers coreWriters_;
    Writers maxWriters_;
    Writers coreTimeOutWriters_;
    bool orderOfStartsMatters_;
    bool stepOfRejectionMatters_;
    bool aCloseIsInterrupted_;
};

}  // namespace tpe::model::detail
