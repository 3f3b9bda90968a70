#include "model/proof/obligations.hpp"

#include <algorithm>
#include <stdexcept>

namespace tpe::model::proof {
namespace {

using Terms = std::vector<Term>;

Term integer(int value) {
    return constant(Sort::integer, value);
}

Term oneIf(Term condition) {
    return ifThenElse(condition, integer(1), integer(0));
}

Term differ(Term left, Term right) {
    return negation(equal(left, right));
}

Term forThread(Term term, Term thread) {
    return replace(term, parameter(Parameter::thread), thread);
}

// Each term with each of the values for the parameter, if it has that parameter.
Terms instantiate(const Terms& terms, Parameter which, const Terms& values) {
    Terms instances;
    for (const Term term : terms) {
        if (!mentions(term, parameter(which))) {
            instances.push_back(term);
            continue;
        }
        for (const Term value : values) {
            instances.push_back(replace(term, parameter(which), value));
        }
    }
    return instances;
}

Terms instancesInView(Term clause, const Invariant& invariant) {
    Terms instances = instantiate({clause}, Parameter::thread, invariant.threadsInView);
    instances = instantiate(instances, Parameter::otherThread, invariant.threadsInView);
    return instantiate(instances, Parameter::task, invariant.tasksInView);
}

// These cover all cases: each of two threads is the acting one or not, and they are one or two.
Terms casesOf(Term clause) {
    const Term self = role(Role::self);
    const Term other = role(Role::other);
    Terms cases = instantiate({forThread(clause, self)}, Parameter::otherThread, {self, other});
    for (const Term one : instantiate({forThread(clause, other)}, Parameter::otherThread,
                                      {self, other, role(Role::third)})) {
        cases.push_back(one);
    }
    return instantiate(cases, Parameter::task, {anyTask()});
}

Term valueOf(const Counter& counter) {
    return replace(counter.variable, parameter(Parameter::index), parameter(Parameter::task));
}

// A count is no less than the number of counted threads that are in view.
Clause meaningOf(const Counter& counter) {
    const Term self = role(Role::self);
    const Term both = conjunction({differ(parameter(Parameter::thread), self), counter.counts,
                                   forThread(counter.counts, self)});
    const auto isAtLeast = [&counter](int least) {
        return negation(less(valueOf(counter), integer(least)));
    };
    return {
        "what " + variables()[static_cast<std::size_t>(counter.variable->value)].name + " counts",
        conjunction({isAtLeast(0), implication(counter.counts, isAtLeast(1)),
                     implication(both, isAtLeast(2))})};
}

Term changeOf(const Counter& counter, Substitution& after, Role who) {
    const Term counted = forThread(counter.counts, role(who));
    return minus(oneIf(after(counted)), oneIf(counted));
}

// Adds up the changes of the threads that an action may touch, each thread once. The first is the
// acting thread.
Term countAfter(const Counter& counter, Substitution& after, const Terms& touched) {
    Term count = plus(valueOf(counter), changeOf(counter, after, Role::self));
    for (auto thread = touched.begin() + 1; thread != touched.end(); ++thread) {
        Terms isFirstMention;
        std::transform(touched.begin(), thread, std::back_inserter(isFirstMention),
                       [thread](Term earlier) { return differ(*thread, earlier); });
        const Term change =
            replace(changeOf(counter, after, Role::other), role(Role::other), *thread);
        count = plus(count, ifThenElse(conjunction(isFirstMention), change, integer(0)));
    }
    return replace(count, parameter(Parameter::task), parameter(Parameter::index));
}

// What makes countAfter() exact.
Term othersCountAsBefore(const Counter& counter, Substitution& after, const Terms& touched) {
    const Term other = role(Role::other);
    const Term counted = forThread(counter.counts, other);
    Terms cases{equal(after(counted), counted)};
    for (const Term thread : touched) {
        cases.push_back(equal(other, thread));
    }
    return replace(disjunction(cases), parameter(Parameter::task), anyTask());
}

const Lemma& lemmaNamed(const std::string& name, const Invariant& invariant) {
    const auto found = std::ranges::find(invariant.lemmas, name, &Lemma::name);
    if (found == invariant.lemmas.end()) {
        throw std::logic_error("there is no lemma " + name);
    }
    return *found;
}

void addWithItsUses(const Lemma& lemma, const Invariant& invariant,
                    std::vector<std::string>& names) {
    if (std::ranges::count(names, lemma.name) != 0) {
        return;
    }
    names.push_back(lemma.name);
    for (const std::string& name : lemma.uses) {
        addWithItsUses(lemmaNamed(name, invariant), invariant, names);
    }
}

// Builds the obligations of one lemma.
class Induction {
public:
    Induction(const Lemma& lemma, const Invariant& invariant, const LemmaProof& proof)
        : lemma_(lemma), invariant_(invariant) {
        for (const std::string& name : proof.restsOn) {
            std::ranges::copy(lemmaNamed(name, invariant).counters, std::back_inserter(counters_));
        }
        for (const Clause& clause : lemma.clauses) {
            cases_.push_back(casesOf(clause.term));
        }
    }

    Obligation base(const Row& start) const {
        Updates updates = start.updates;
        for (const Counter& counter : counters_) {
            updates.emplace(counter.variable->value, integer(0));
        }
        Substitution after(updates);
        Obligation obligation{"Start", {}, false};
        const auto require = [&](const std::string& words, const Terms& cases) {
            addBreach(obligation, words,
                      conjunction({start.guard, negation(after(conjunction(cases)))}));
        };
        for (std::size_t clause = 0; clause < cases_.size(); ++clause) {
            require(lemma_.clauses[clause].words, cases_[clause]);
        }
        for (const Counter& counter : lemma_.counters) {
            require(meaningOf(counter).words, casesOf(negation(counter.counts)));
        }
        return obligation;
    }

    Obligation step(const ActionRows& action) const {
        Obligation obligation{action.name(), {}};
        const Term pc = constant(Sort::action, static_cast<int>(action.action));
        Substitution atAction(std::unordered_map<Term, Term>{{invariant_.actingPc, pc}});
        for (const Row& row : action.rows) {
            const Term condition = conditionOf(row, action.action, invariant_);
            for (const Clause& goal : goalsAfter(row, atAction)) {
                addBreach(obligation, goal.words,
                          conjunction({condition, negation(atAction(goal.term))}));
            }
        }
        const Term waits = conditionOf({action.waits, {}}, action.action, invariant_);
        for (const Clause& clause : lemma_.neverWaits) {
            const Term applies = atAction(forThread(clause.term, role(Role::self)));
            addBreach(obligation, clause.words, conjunction({waits, applies}));
        }
        return obligation;
    }

private:
    static void addBreach(Obligation& obligation, const std::string& words, Term breach) {
        if (breach == truth(false)) {
            return;
        }
        const auto same = std::ranges::find(obligation.breaches, words, &Clause::words);
        if (same == obligation.breaches.end()) {
            obligation.breaches.push_back({words, breach});
        } else {
            same->term = disjunction({same->term, breach});
        }
    }

    // What must hold after the row, written in the state before it.
    std::vector<Clause> goalsAfter(const Row& row, Substitution& atAction) const {
        const Terms& touched = invariant_.threadsTouched;
        Substitution afterRow(row.updates);
        Updates updates = row.updates;
        for (const Counter& counter : counters_) {
            updates.emplace(counter.variable->value,
                            atAction(countAfter(counter, afterRow, touched)));
        }
        Substitution after(updates);
        std::vector<Clause> goals;
        for (std::size_t clause = 0; clause < cases_.size(); ++clause) {
            Terms open;
            for (const Term one : cases_[clause]) {
                // What is unchanged is an instance of the hypothesis.
                if (atAction(after(one)) != atAction(one)) {
                    open.push_back(after(one));
                }
            }
            goals.push_back({lemma_.clauses[clause].words, conjunction(open)});
        }
        for (const Counter& counter : lemma_.counters) {
            goals.push_back(
                {meaningOf(counter).words, othersCountAsBefore(counter, afterRow, touched)});
        }
        for (const Clause& clause : lemma_.atEachStep) {
            goals.push_back({clause.words, forThread(clause.term, role(Role::self))});
        }
        for (const Clause& clause : lemma_.neverFalls) {
            goals.push_back({clause.words, negation(less(after(clause.term), clause.term))});
        }
        return goals;
    }

    const Lemma& lemma_;
    const Invariant& invariant_;
    std::vector<Counter> counters_;
    std::vector<Terms> cases_;  // For each clause.
};

LemmaProof proofOf(const Lemma& lemma, const Invariant& invariant, const Transitions& transitions) {
    LemmaProof proof{lemma.name, {}, {}, {}};
    addWithItsUses(lemma, invariant, proof.restsOn);
    proof.hypothesis = hypothesisOf(proof.restsOn, invariant);
    const Induction induction(lemma, invariant, proof);
    proof.obligations.push_back(induction.base(transitions.start));
    for (const ActionRows& action : transitions.actions) {
        proof.obligations.push_back(induction.step(action));
    }
    std::erase_if(proof.obligations, [](const Obligation& one) { return one.breaches.empty(); });
    return proof;
}

}  // namespace

Term conditionOf(const Row& row, Action action, const Invariant& invariant) {
    const Term pc = constant(Sort::action, static_cast<int>(action));
    return conjunction({equal(invariant.actingPc, pc), row.guard});
}

std::vector<Clause> hypothesisOf(const std::vector<std::string>& lemmas,
                                 const Invariant& invariant) {
    std::vector<Clause> clauses = invariant.axioms;
    for (const std::string& name : lemmas) {
        const Lemma& lemma = lemmaNamed(name, invariant);
        std::ranges::transform(lemma.counters, std::back_inserter(clauses), meaningOf);
        std::ranges::copy(lemma.clauses, std::back_inserter(clauses));
    }
    std::vector<Clause> instances;
    for (const Clause& clause : clauses) {
        for (const Term instance : instancesInView(clause.term, invariant)) {
            instances.push_back({clause.words, instance});
        }
    }
    return instances;
}

std::vector<LemmaProof> proofsOf(const std::vector<std::string>& lemmas, const Invariant& invariant,
                                 const Transitions& transitions) {
    std::vector<std::string> needed;
    for (const std::string& name : lemmas) {
        addWithItsUses(lemmaNamed(name, invariant), invariant, needed);
    }
    std::vector<LemmaProof> proofs;
    for (const Lemma& lemma : invariant.lemmas) {
        if (std::ranges::count(needed, lemma.name) != 0) {
            proofs.push_back(proofOf(lemma, invariant, transitions));
        }
    }
    return proofs;
}

}  // namespace tpe::model::proof
