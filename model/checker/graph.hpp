#pragma once

#include <cstdint>
#include <vector>

#include "model/checker/block_array.hpp"
#include "model/checker/system.hpp"

namespace tpe::model::checker {

// States are numbered in breadth-first order. The initial state is 0.
using StateId = std::uint32_t;

// A run, as the position of each step among the transitions of the state that it leaves.
using Path = std::vector<std::uint32_t>;

// A step, as its thread and its position among that thread's transitions.
struct Turn {
    int thread = 0;
    std::size_t choice = 0;
};

// The states found so far, and the edges of those that have been expanded, which come first.
class Graph {
public:
    struct Edge {
        StateId target;
        int thread;
    };

    StateId stateCount() const { return static_cast<StateId>(parents_.size()); }
    StateId expandedCount() const { return static_cast<StateId>(edgeEnds_.size()); }
    std::size_t edgeCount() const { return targets_.size(); }
    std::size_t memory() const;

    Bytes bytesOf(StateId state) const {
        const Place place = places_[state];
        return {pages_[place.page].data() + place.offset, place.size};
    }
    StateId parentOf(StateId state) const { return parents_[state]; }
    PropertyMask owedIn(StateId state) const { return owed_[state]; }

    std::uint32_t degreeOf(StateId state) const { return edgeEnds_[state] - firstEdge(state); }
    Edge edge(StateId state, std::uint32_t position) const {
        const std::size_t index = firstEdge(state) + position;
        return {targets_[index], threads_[index]};
    }

    // A shortest one, from the initial state.
    Path pathTo(StateId state) const;
    std::vector<Turn> turnsAlong(const Path& path) const;

    StateId addState(Bytes bytes, StateId parent);
    // Adds an edge to the first state that is not yet expanded.
    void addEdge(Edge edge);
    void markExpanded(PropertyMask owed);

private:
    struct Place {
        std::uint32_t page;
        std::uint16_t offset;
        std::uint16_t size;
    };
    static constexpr std::size_t pageSize = 0xFFFF;

    std::uint32_t firstEdge(StateId state) const { return state == 0 ? 0 : edgeEnds_[state - 1]; }

    std::vector<std::vector<std::uint8_t>> pages_;
    BlockArray<Place> places_;
    BlockArray<StateId> parents_;
    BlockArray<PropertyMask> owed_;
    BlockArray<std::uint32_t> edgeEnds_;
    BlockArray<StateId> targets_;
    BlockArray<std::uint8_t> threads_;
};

}  // namespace tpe::model::checker
