#include "model/proof/invariant/vocabulary.hpp"

namespace tpe::model::proof {
namespace vocabulary {
namespace {

// A set's size allows for that slot and the chosen one.
Bool hasRoomFor(const symbolic::SlotSet& set, Int slot) {
    const Int chosen(chosenSlot());
    return set.size() >= 0 && implies(set.contains(slot), set.size() >= 1) &&
           implies(set.contains(slot) && set.contains(chosen) && slot != chosen, set.size() >= 2);
}

}  // namespace
}  // namespace vocabulary

Invariant invariantUnder(Semantics semantics) {
    using namespace vocabulary;
    const Subjects subjects(semantics);
    const symbolic::State& state = subjects.state;
    const ThreadTerms& t = subjects.t;
    const ThreadTerms self{Int(role(Role::self))};
    const ThreadTerms other{Int(role(Role::other))};

    Invariant invariant;
    for (const auto group :
         {lemmasOnThreads, lemmasOnCounts, lemmasOnInterrupts, lemmasOnTasks, lemmasOnProgress}) {
        std::ranges::move(group(subjects), std::back_inserter(invariant.lemmas));
    }
    const Int copies = state.queue.copiesOf(subjects.task);
    invariant.axioms = {
        clause("the size of the queue", 0 <= copies && copies <= state.queue.size()),
        clause("the size of workers", hasRoomFor(state.workers, t.id)),
        clause("the size of unvisited", hasRoomFor(self.unvisited, t.id)),
    };
    invariant.threadsTouched = {self.id.term, self.worker.term, chosenSlot()};
    invariant.threadsInView = {self.id.term,  self.worker.term,  chosenSlot(),
                               other.id.term, other.worker.term, role(Role::third)};
    invariant.tasksInView = {anyTask(), self.task.term, chosenTask()};
    invariant.actingPc = self.pc.term;
    return invariant;
}

}  // namespace tpe::model::proof
