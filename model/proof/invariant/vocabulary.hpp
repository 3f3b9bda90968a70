#pragma once

#include <initializer_list>

#include "model/proof/invariant.hpp"
#include "model/proof/symbolic/state.hpp"

// The terms in which the invariant is written. Here `&&`, `||` and `!` build terms; in an action
// they branch.
namespace tpe::model::proof::vocabulary {

namespace symbolic = detail::symbolic;
using symbolic::Bool;
using symbolic::Int;
using symbolic::oneIf;

inline Bool operator&&(Bool left, Bool right) {
    return Bool(conjunction({left.term, right.term}));
}

inline Bool operator||(Bool left, Bool right) {
    return Bool(disjunction({left.term, right.term}));
}

inline Bool operator!(Bool operand) {
    return Bool(negation(operand.term));
}

inline Bool implies(Bool premise, Bool conclusion) {
    return !premise || conclusion;
}

inline Clause clause(const char* words, Bool holds) {
    return {words, holds.term};
}

// Places in the code, each named by the action that a thread takes next.
struct Places {
    Places(std::initializer_list<Action> list);
    Places operator|(const Places& other) const;
    Places without(const Places& other) const;

    ActionSet actions;
};

// The actions whose names begin so.
Places within(std::string_view method);

// A thread's locals, and what the state holds for its slot.
struct ThreadTerms : symbolic::Thread {
    explicit ThreadTerms(Int number);

    Bool at(const Places& places) const { return Bool(oneOf(pc.term, places.actions)); }

    Int id;
    Bool isInWorkers;
    Bool isInterrupted;
    symbolic::Value<WorkerLock> lock;
    Int handed;
};

// A number of threads, which the proof keeps beside the state.
struct Tally : Counter {
    Tally(const char* name, Bool counted);

    Int value;
};

// What a lemma speaks of.
struct Subjects {
    explicit Subjects(Semantics semantics) : repaired(semantics == Semantics::repaired) {}

    Bool repaired;
    const symbolic::Scenario& scenario = symbolic::anyScenario();
    const symbolic::State& state = symbolic::anyState();
    symbolic::Value<RunState> runState = state.ctl.runState;
    Int workerCount = state.ctl.workerCount;

    // Any thread, any thread again, and any task.
    ThreadTerms t{Int(parameter(Parameter::thread))};
    ThreadTerms u{Int(parameter(Parameter::otherThread))};
    Int task{parameter(Parameter::task)};
};

// Where a thread stands, in the words of the lemmas.
Bool isCleaningUpAfterAddWorker(const ThreadTerms& thread);
Bool holdsMainLock(const ThreadTerms& thread, Bool repaired);
Bool isOrderly(const ThreadTerms& thread);  // Whether its shutdown is no shutdownNow.
Places ownLockIsHeld();
Places workerIsAlive();
Places workerIsBusy();
Places slotIsReserved();

Tally countedInCtl(const Subjects& subjects);
Tally reservedOutsideTheSet(const Subjects& subjects);
// Threads between their offer of the task and their decision to take it back.
Tally rechecking(const Subjects& subjects);

std::vector<Lemma> lemmasOnThreads(const Subjects& subjects);
std::vector<Lemma> lemmasOnCounts(const Subjects& subjects);
std::vector<Lemma> lemmasOnInterrupts(const Subjects& subjects);
std::vector<Lemma> lemmasOnTasks(const Subjects& subjects);
std::vector<Lemma> lemmasOnProgress(const Subjects& subjects);

}  // namespace tpe::model::proof::vocabulary
