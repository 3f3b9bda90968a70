#include "model/tla/graph_listing.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "model/tla/tlc_configuration.hpp"

namespace tpe::model {
namespace {

// The specification's strings, each list in the order of its enum.
constexpr std::array tlaFates{"pending", "run",      "rejected", "discarded",
                              "removed", "returned", "skipped",  "twice"};
constexpr std::array tlaAfterAddWorker{"finish", "offer", "reject", "setCore", "close"};
constexpr std::array tlaAfterTryTerminate{"notCalled", "finish",          "reject",
                                          "addWorker", "addWorkerFailed", "workerExit",
                                          "execute",   "close",           "leaveClose"};

// Writes a state's values in the alphabetical order of the fields of PoolState.tla, which counts
// threads and calls from 1.
class TlaStateWriter {
public:
    explicit TlaStateWriter(const Model& model)
        : model_(model), slotCount_(detail::tlaSlotCount(model)) {
        for (int task = 0; task < model.taskCount(); ++task) {
            taskNames_.push_back(detail::tlaTaskName(model, task));
            tasksByName_.emplace(taskNames_.back(), task);
        }
    }

    std::string textOf(const State& state) {
        text_.clear();
        open();
        pool(state);
        open();
        for (int index = 0; index < model_.threadOfSlot(slotCount_); ++index) {
            thread(index, index < maxThreads ? state.threads[index] : Thread{});
        }
        close();
        close();
        return text_;
    }

private:
    void pool(const State& state) {
        open();
        number(state.afterExecuteFaultsLeft);
        number(state.beforeExecuteFaultsLeft);
        number(state.core);
        flag(state.allowCoreThreadTimeOut);
        ctl(state.ctl);
        number(state.factoryFaultsLeft);
        open();
        for (const auto& [name, index] : tasksByName_) {
            word(tlaFates.at(static_cast<std::size_t>(state.fate[index])));
        }
        close();
        forEachSlot(state.handed, [&](SmallIndex handed) { task(handed); });
        flag(state.hasLostDrained);
        clients(state.holdingDrained);
        slots(state.interrupted);
        clients(state.interruptedClosers);
        number(state.keepAlive);
        number(state.largestMax);
        number(state.mainLock + 1);
        number(state.max);
        open();
        for (SmallIndex queued : state.queue) {
            task(queued);
        }
        close();
        clients(state.signalled);
        slots(state.slotsInUse);
        number(state.startFaultsLeft);
        number(state.terminatedFaultsLeft);
        number(state.terminatedRuns);
        slots(state.waiting);
        forEachSlot(state.workerLock, [&](WorkerLock lock) { number(static_cast<int>(lock)); });
        slots(state.workers);
        close();
    }

    void thread(int index, const Thread& locals) {
        open();
        flag(locals.abrupt);
        word(tlaAfterAddWorker.at(static_cast<std::size_t>(locals.afterAddWorker)));
        word(tlaAfterTryTerminate.at(static_cast<std::size_t>(locals.afterTryTerminate)));
        number(index < model_.clientCount() ? locals.call + 1 : locals.call);
        flag(locals.coreBound);
        flag(locals.expiresAtOnce);
        flag(locals.nothingDiscarded);
        word(nameOf(locals.pc));
        ctl(locals.seen);
        number(index + 1);
        task(locals.task);
        flag(locals.timed);
        flag(locals.timedOut);
        number(locals.toStart);
        slots(locals.unvisited);
        flag(locals.wasInterrupted);
        number(locals.worker == none ? 0 : model_.threadOfSlot(locals.worker) + 1);
        close();
    }

    template <typename Value, typename Write>
    void forEachSlot(const Table<Value, maxSlots>& values, const Write& write) {
        open();
        for (int slot = 0; slot < slotCount_; ++slot) {
            write(slot < maxSlots ? values[slot] : Value{});
        }
        close();
    }

    void ctl(Ctl value) {
        open();
        number(value.workerCount);
        number(static_cast<int>(value.runState));
        close();
    }

    void slots(SlotSet set) { threads(set, model_.threadOfSlot(0)); }
    void clients(ClientSet set) { threads(set, 0); }

    void threads(SlotSet set, int first) {
        word("{");
        for (int index : set) {
            number(first + index + 1);
        }
        text_ += '}';
    }

    void task(int index) {
        word(index == none ? "-" : taskNames_[static_cast<std::size_t>(index)]);
    }
    void flag(bool value) { word(value ? "TRUE" : "FALSE"); }
    void number(int value) { word(fmt::format_int(value).c_str()); }
    void open() { word("("); }
    void close() { text_ += ')'; }

    void word(std::string_view value) {
        if (!text_.empty() && text_.back() != '(' && text_.back() != '{') {
            text_ += ' ';
        }
        text_ += value;
    }

    const Model& model_;
    int slotCount_;
    std::vector<std::string> taskNames_;
    std::map<std::string, int> tasksByName_;
    std::string text_;
};

}  // namespace

std::string graphListing(const Model& model, const StateGraph& graph) {
    using checker::StateId;
    const checker::Graph& shape = graph.shape();
    TlaStateWriter writer(model);
    std::multimap<std::string, StateId> sorted;
    for (StateId id = 0; id < shape.stateCount(); ++id) {
        sorted.emplace(writer.textOf(graph.state(id)), id);
    }

    std::string listing;
    std::vector<StateId> rankOf(sorted.size());
    StateId rank = 0;
    for (const auto& [text, id] : sorted) {
        fmt::format_to(std::back_inserter(listing), "state {}\n", text);
        rankOf[id] = rank++;
    }
    for (const auto& [text, id] : sorted) {
        const State state = graph.state(id);
        std::set<std::pair<StateId, std::string_view>> edges;
        for (std::uint32_t position = 0; position < shape.degreeOf(id); ++position) {
            const checker::Graph::Edge edge = shape.edge(id, position);
            edges.emplace(rankOf[edge.target], nameOf(state.threads[edge.thread].pc));
        }
        for (const auto& [target, action] : edges) {
            listing += fmt::format("edge {} {} {}\n", rankOf[id], target, action);
        }
    }
    return listing;
}

}  // namespace tpe::model
