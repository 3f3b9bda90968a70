#include "model/pool/search/symmetry.hpp"

#include "model/pool/observations.hpp"

namespace tpe::model::detail {
namespace {

SlotSet renumbered(SlotSet set, const SlotMap& map) {
    SlotSet result;
    for (int slot : set) {
        result.insert(map[slot]);
    }
    return result;
}

void renumberWorkers(const Model& model, State& state, const SlotMap& map) {
    const State old = state;
    for (int slot : old.slotsInUse) {
        state.threads[model.threadOfSlot(slot)] = {};
        state.workerLock[slot] = {};
        state.handed[slot] = none;
    }
    for (int slot : old.slotsInUse) {
        state.threads[model.threadOfSlot(map[slot])] = old.threads[model.threadOfSlot(slot)];
        state.workerLock[map[slot]] = old.workerLock[slot];
        state.handed[map[slot]] = old.handed[slot];
    }
    for (SlotSet* set : {&state.slotsInUse, &state.workers, &state.interrupted, &state.waiting}) {
        *set = renumbered(*set, map);
    }
    if (const int holder = model.slotOfThread(state.mainLock); holder >= 0) {
        state.mainLock = model.threadOfSlot(map[holder]);
    }
    for (int index = 0, end = model.threadCount(state); index < end; ++index) {
        Thread& thread = state.threads[index];
        thread.worker = thread.worker == none ? thread.worker : map[thread.worker];
        thread.unvisited = renumbered(thread.unvisited, map);
    }
}

// Nobody reads the flag of a worker that has left the set.
void forgetDeadFlags(State& state) {
    state.interrupted = state.interrupted & state.workers;
}

}  // namespace

Symmetry::Symmetry(const Model& model, const std::vector<Property>& properties)
    : model_(model),
      tasksAreAnonymous_(model.scenario().pool.max > 1 ||
                         std::ranges::count(properties, Property::startsInOrder) == 0) {
    const auto isUnique = [&](int task) {
        return model.clientOfTask(task) != none || anyCall(model, [&](const Call& call) {
                   return call.kind == CallKind::remove && call.task == task;
               });
    };
    const auto alike = [&](int first, int second) {
        return model.task(first).behaviour == model.task(second).behaviour && !isUnique(first) &&
               !isUnique(second);
    };
    for (int task = 0; task < model.taskCount(); ++task) {
        int first = 0;
        while (first != task && !alike(first, task)) {
            ++first;
        }
        kind_[task] = first;
    }
}

SlotMap Symmetry::normalise(State& state) const {
    forgetDeadFlags(state);
    const SlotMap map = sortWorkers(state);
    if (tasksAreAnonymous_) {
        renameTasks(state);
    }
    return map;
}

// Any order is sound. One that depends on no numbering merges the most states.
std::uint64_t Symmetry::rankOf(const State& state, int slot) const {
    const Thread& thread = state.threads[model_.threadOfSlot(slot)];
    std::uint64_t rank = 0;
    const auto append = [&](auto value, int bits) {
        rank = rank << bits | static_cast<std::uint8_t>(value);
    };
    append(thread.pc, 8);
    append(thread.seen.runState, 3);
    append(thread.seen.workerCount, 6);
    append(thread.afterTryTerminate, 3);
    const int task = thread.task == none ? state.handed[slot] : thread.task;
    append(task == none ? 0 : kind_[task] + 1, 7);
    for (bool flag : {thread.timed, thread.timedOut, thread.abrupt, thread.expiresAtOnce,
                      state.workers.contains(slot), state.interrupted.contains(slot)}) {
        append(flag, 1);
    }
    append(state.mainLock != none && state.threads[state.mainLock].unvisited.contains(slot), 1);
    int user = 0;
    for (int other = 0, end = model_.threadCount(state); other < end; ++other) {
        const Thread& candidate = state.threads[other];
        if (candidate.worker == slot) {
            user = other < model_.clientCount() ? other + 1 : maxClients + int(candidate.pc);
        }
    }
    append(user, 8);
    return rank;
}

SlotMap Symmetry::sortWorkers(State& state) const {
    const int count = state.slotsInUse.size();
    Table<std::uint64_t, maxSlots> ranks;
    for (int slot : state.slotsInUse) {
        ranks[slot] = count == 1 ? 0 : rankOf(state, slot) * maxSlots + unsigned(slot);
    }
    SlotMap map;
    bool moved = false;
    for (int slot : state.slotsInUse) {
        int lower = 0;
        for (int other : state.slotsInUse) {
            lower += ranks[other] < ranks[slot] ? 1 : 0;
        }
        map[slot] = lower;
        moved = moved || lower != slot;
    }
    if (moved) {
        renumberWorkers(model_, state, map);
    }
    return map;
}

// Submitted tasks trade names with others of their kind, in the order in which they are met. No
// property tells one fate from another, only from none and from two.
void Symmetry::renameTasks(State& state) const {
    const Table<Fate, maxTasks> oldFates = state.fate;
    Table<SmallIndex, maxTasks> newName;
    std::uint64_t unused = 0;
    for (int task = 0; task < model_.taskCount(); ++task) {
        unused |= std::uint64_t{model_.isSubmitted(state, task)} << task;
    }
    const std::uint64_t submitted = unused;
    const auto rename = [&](int task) -> int {
        if (task != none && newName[task] == none) {
            std::uint64_t candidates = unused;
            while (kind_[std::countr_zero(candidates)] != kind_[task]) {
                candidates &= candidates - 1;
            }
            const int name = std::countr_zero(candidates);
            unused &= ~(std::uint64_t{1} << name);
            newName[task] = name;
            const Fate fate = oldFates[task];
            state.fate[name] = fate == Fate::pending || fate == Fate::twice ? fate : Fate::run;
        }
        return task == none ? none : int{newName[task]};
    };
    for (int index = 0, end = model_.threadCount(state); index < end; ++index) {
        state.threads[index].task = rename(state.threads[index].task);
    }
    for (int slot : state.waiting) {
        state.handed[slot] = rename(state.handed[slot]);
    }
    for (SmallIndex& task : state.queue) {
        task = rename(task);
    }
    for (std::uint64_t rest = submitted; rest != 0; rest &= rest - 1) {
        rename(std::countr_zero(rest));
    }
}

}  // namespace tpe::model::detail
