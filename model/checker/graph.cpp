#include "model/checker/graph.hpp"

#include <algorithm>

namespace tpe::model::checker {

std::size_t Graph::memory() const {
    return pages_.size() * pageSize + places_.memory() + parents_.memory() + owed_.memory() +
           edgeEnds_.memory() + targets_.memory() + threads_.memory();
}

Path Graph::pathTo(StateId state) const {
    Path path;
    for (; state != 0; state = parentOf(state)) {
        std::uint32_t position = 0;
        while (edge(parentOf(state), position).target != state) {
            ++position;
        }
        path.push_back(position);
    }
    std::ranges::reverse(path);
    return path;
}

std::vector<Turn> Graph::turnsAlong(const Path& path) const {
    std::vector<Turn> turns;
    StateId state = 0;
    for (const std::uint32_t position : path) {
        Turn& turn = turns.emplace_back(Turn{edge(state, position).thread});
        for (std::uint32_t earlier = 0; earlier < position; ++earlier) {
            turn.choice += edge(state, earlier).thread == turn.thread ? 1U : 0U;
        }
        state = edge(state, position).target;
    }
    return turns;
}

StateId Graph::addState(Bytes bytes, StateId parent) {
    if (pages_.empty() || pages_.back().size() + bytes.size() > pageSize) {
        pages_.emplace_back().reserve(pageSize);
    }
    std::vector<std::uint8_t>& page = pages_.back();
    places_.push({.page = static_cast<std::uint32_t>(pages_.size() - 1),
                  .offset = static_cast<std::uint16_t>(page.size()),
                  .size = static_cast<std::uint16_t>(bytes.size())});
    page.insert(page.end(), bytes.begin(), bytes.end());
    parents_.push(parent);
    return stateCount() - 1;
}

void Graph::addEdge(Edge edge) {
    targets_.push(edge.target);
    threads_.push(static_cast<std::uint8_t>(edge.thread));
}

void Graph::markExpanded(PropertyMask owed) {
    owed_.push(owed);
    edgeEnds_.push(static_cast<std::uint32_t>(targets_.size()));
}

}  // namespace tpe::model::checker
