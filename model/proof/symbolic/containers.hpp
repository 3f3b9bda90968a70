#pragma once

#include <deque>

#include "model/proof/inputs.hpp"
#include "model/proof/logic/substitution.hpp"
#include "model/proof/symbolic/scalar.hpp"

// The twins of model/pool/containers.hpp, of any size. Each is a term in a formal parameter.
namespace tpe::model::detail {
inline namespace symbolic {

inline Int formalIndex() {
    return Int(proof::parameter(proof::Parameter::index));
}

inline Int formalElement() {
    return Int(proof::parameter(proof::Parameter::element));
}

// One input cannot stand for two choices.
inline Int choose(Term input) {
    if (proof::mentions(proof::pathCondition(), input)) {
        throw std::logic_error("an action chooses two slots, tasks or counts");
    }
    return Int(input);
}

struct SlotSet {
    Bool hasElement = false;
    Int count = 0;

    Bool contains(Int slot) const {
        return Bool(proof::replace(hasElement.term, formalElement().term, slot.term));
    }
    Bool empty() const { return count == 0; }
    Int size() const { return count; }
    void insert(Int slot) {
        count = count + select<int>(contains(slot), 0, 1);
        hasElement = select<bool>(formalElement() == slot, true, hasElement);
    }
    void erase(Int slot) {
        count = count - oneIf(contains(slot));
        hasElement = select<bool>(formalElement() == slot, false, hasElement);
    }

    // Any member.
    Int nth(Int /*position*/) const {
        const Int slot = choose(proof::chosenSlot());
        proof::assume(contains(slot).term);
        return slot;
    }
};

// A bag of tasks.
struct TaskQueue {
    Int copiesOfElement = 0;
    Int count = 0;

    Int copiesOf(Int task) const {
        return Int(proof::replace(copiesOfElement.term, formalElement().term, task.term));
    }
    Bool contains(Int task) const { return copiesOf(task) > 0; }
    Int size() const { return count; }
    Bool empty() const { return count == 0; }
    void push(Int task) { add(task, 1); }

    // Any of its tasks.
    Int pop() {
        const Int task = choose(proof::chosenTask());
        proof::assume(contains(task).term);
        add(task, -1);
        return task;
    }

    bool remove(Int task) {
        const bool found = contains(task);
        add(task, found ? -1 : 0);
        return found;
    }

private:
    void add(Int task, Int copies) {
        count = count + copies;
        copiesOfElement =
            select(formalElement() == task, copiesOfElement + copies, copiesOfElement);
    }
};

// One of the terms that a value is made of.
struct Leaf {
    std::string name;
    Term* term;
    bool hasElement = false;  // Whether it is a function of the formal element.
    bool hasIndex = false;
};
using Leaves = std::vector<Leaf>;

template <typename Plain>
void collect(const std::string& name, Value<Plain>& value, Leaves& leaves) {
    leaves.push_back({name, &value.term});
}

inline void collect(const std::string& name, SlotSet& set, Leaves& leaves) {
    leaves.push_back({name, &set.hasElement.term, true});
    leaves.push_back({name + ".size", &set.count.term});
}

inline void collect(const std::string& name, TaskQueue& queue, Leaves& leaves) {
    leaves.push_back({name, &queue.copiesOfElement.term, true});
    leaves.push_back({name + ".size", &queue.count.term});
}

template <typename Type>
Leaves leavesOf(Type& value) {
    Leaves leaves;
    collect("", value, leaves);
    return leaves;
}

// A table with an entry for every integer.
template <typename Entry>
class Map {
public:
    explicit Map(Entry everywhere = {}) : atIndex_(everywhere) {}

    // The path branches on whether the index is one that has been used before.
    Entry& operator[](Int index) {
        for (auto& [known, entry] : touched_) {
            if (known == index) {
                return entry;
            }
        }
        return touched_.emplace_back(index, instance(atIndex_, index)).second;
    }

    Entry operator[](Int index) const { return instance(Map(*this).atIndex(), index); }

    // The entry at the formal index. It ends the references that `[]` gave.
    Entry& atIndex() {
        const Leaves general = leavesOf(atIndex_);
        for (auto& [index, entry] : touched_) {
            const Leaves particular = leavesOf(entry);
            for (std::size_t leaf = 0; leaf < general.size(); ++leaf) {
                Term& term = *general[leaf].term;
                const Term now = *particular[leaf].term;
                if (now != proof::replace(term, formalIndex().term, index.term)) {
                    term = proof::ifThenElse((formalIndex() == index).term, now, term);
                }
            }
        }
        touched_.clear();
        return atIndex_;
    }

private:
    static Entry instance(Entry entry, Int index) {
        for (const Leaf& leaf : leavesOf(entry)) {
            *leaf.term = proof::replace(*leaf.term, formalIndex().term, index.term);
        }
        return entry;
    }

    Entry atIndex_;
    std::deque<std::pair<Int, Entry>> touched_;
};

template <typename Entry>
void collect(const std::string& name, Map<Entry>& map, Leaves& leaves) {
    const std::size_t first = leaves.size();
    collect(name, map.atIndex(), leaves);
    for (std::size_t leaf = first; leaf < leaves.size(); ++leaf) {
        leaves[leaf].hasIndex = true;
    }
}

}  // namespace symbolic
}  // namespace tpe::model::detail
