#include "model/pool/search/codec.hpp"

#include <cstring>
#include <functional>
#include <set>

#include "model/pool/observations.hpp"

namespace tpe::model::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

int bitsFor(int largest) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(largest)));
}

// Each field as a small number, and back.
template <typename Value>
unsigned encode(Value value) {
    return static_cast<unsigned>(value);
}
unsigned encode(SmallIndex index) {
    return static_cast<unsigned>(index + 1);
}
unsigned encode(WorkerLock lock) {
    return static_cast<unsigned>(static_cast<int>(lock) + 1);
}
unsigned encode(SlotSet set) {
    return set.bits;
}

template <typename Value>
void decode(unsigned code, Value& value) {
    value = static_cast<Value>(code);
}
void decode(unsigned code, SmallIndex& index) {
    index = static_cast<int>(code) - 1;
}
void decode(unsigned code, WorkerLock& lock) {
    lock = static_cast<WorkerLock>(static_cast<int>(code) - 1);
}
void decode(unsigned code, SlotSet& set) {
    set.bits = static_cast<std::uint16_t>(code);
}

class Writer {
public:
    explicit Writer(Codec::Buffer& buffer) : start_(buffer.data()), next_(start_) {}

    // Writes a number that shapes what follows. The reader returns the number that it finds.
    int shape(int number, int bits) {
        field(number, bits);
        return number;
    }

    template <typename Value>
    void field(Value value, int bits) {
        const std::uint64_t code = encode(value);
        overflow_ |= code >> bits;
        pending_ |= code << pendingBits_;
        pendingBits_ += bits;
        if (pendingBits_ >= 32) {
            std::memcpy(next_, &pending_, 4);
            next_ += 4;
            pending_ >>= 32;
            pendingBits_ -= 32;
        }
    }

    void size(int value, const std::vector<int>& sizes, int bits) {
        field(std::ranges::find(sizes, value) - sizes.begin(), bits);
    }

    void queue(const TaskQueue<maxTasks>& tasks, int bits) {
        for (SmallIndex task : tasks) {
            field(task, bits);
        }
        field(SmallIndex(none), bits);
    }

    checker::Bytes finish() {
        if (overflow_ != 0) {
            throw std::logic_error("a variable of the model has left its range");
        }
        std::memcpy(next_, &pending_, 4);
        return {start_, next_ + (pendingBits_ + 7) / 8};
    }

private:
    std::uint8_t* start_;
    std::uint8_t* next_;
    std::uint64_t pending_ = 0;
    int pendingBits_ = 0;
    std::uint64_t overflow_ = 0;
};

class Reader {
public:
    explicit Reader(checker::Bytes bytes) : next_(bytes.data()) {}

    int shape(int /*unknown*/, int bits) { return static_cast<int>(take(bits)); }

    template <typename Value>
    void field(Value& value, int bits) {
        decode(take(bits), value);
    }

    void size(int& value, const std::vector<int>& sizes, int bits) { value = sizes[take(bits)]; }

    void queue(TaskQueue<maxTasks>& tasks, int bits) {
        SmallIndex task;
        for (field(task, bits); task != none; field(task, bits)) {
            tasks.push(task);
        }
    }

private:
    unsigned take(int bits) {
        for (; pendingBits_ < bits; pendingBits_ += 8) {
            pending_ |= unsigned{*next_++} << pendingBits_;
        }
        const unsigned code = pending_ & ((1U << bits) - 1);
        pending_ >>= bits;
        pendingBits_ -= bits;
        return code;
    }

    const std::uint8_t* next_;
    unsigned pending_ = 0;
    int pendingBits_ = 0;
};

}  // namespace

Codec::Codec(const Model& model)
    : clientCount_(model.clientCount()),
      taskCount_(model.taskCount()),
      handoff_(model.scenario().pool.queue == QueueKind::handoff),
      taskBits_(bitsFor(taskCount_)),
      keepAliveBit_(model.setsKeepAlive() ? 1 : 0),
      closeBit_(anyCall(model, std::mem_fn(&Call::closes)) ? 1 : 0),
      drainedBit_(model.scenario().faults.terminated > 0 ? 1 : 0) {
    const Scenario& scenario = model.scenario();
    std::set<int> sizes{scenario.pool.core, scenario.pool.max};
    for (int client = 0; client < clientCount_; ++client) {
        const std::vector<Call>& calls = model.callsOf(client);
        callBits_ = std::max(callBits_, bitsFor(static_cast<int>(calls.size())));
        for (const Call& call : calls) {
            sizes.insert(call.size);
        }
    }
    if (model.setsKeepAlive()) {
        sizes.insert(initialKeepAlive);
    }
    sizes_.assign(sizes.begin(), sizes.end());
    sizeBits_ = bitsFor(static_cast<int>(sizes.size()) - 1);
    // One bit to spare, so that a model with a miscount violates a property and still fits.
    countBits_ = bitsFor(std::min(sizes_.back(), maxThreads)) + 1;
    faultBits_ = bitsFor(std::max(scenario.faults.threadFactory, scenario.faults.threadStart));
    hookFaultBits_ = bitsFor(std::max(
        {scenario.faults.beforeExecute, scenario.faults.afterExecute, scenario.faults.terminated}));
}

template <typename Coder, typename AnyThread>
inline void Codec::transferThread(Coder& coder, AnyThread& thread) const {
    coder.field(thread.pc, bitsFor(actionCount));
    if (thread.pc == Action::None) {
        return;
    }
    coder.field(thread.task, taskBits_);
    coder.field(thread.seen.runState, 3);
    coder.field(thread.seen.workerCount, countBits_);
    coder.field(thread.afterAddWorker, 2 + closeBit_);
    coder.field(thread.afterTryTerminate, 3 + closeBit_);
    coder.field(thread.coreBound, 1);
    coder.field(thread.timed, 1);
    coder.field(thread.timedOut, 1);
    coder.field(thread.abrupt, 1);
    coder.field(thread.nothingDiscarded, 1);
    const bool usesRareLocals = thread.worker != none || !thread.unvisited.empty() ||
                                thread.toStart != 0 || thread.expiresAtOnce ||
                                thread.wasInterrupted;
    if (coder.shape(usesRareLocals, 1) != 0) {
        coder.field(thread.worker, bitsFor(maxSlots));
        coder.field(thread.unvisited, maxSlots);
        coder.field(thread.toStart, taskBits_ + 1);
        coder.field(thread.expiresAtOnce, keepAliveBit_);
        coder.field(thread.wasInterrupted, closeBit_);
    }
}

// The one description of the format, for both directions.
template <typename Coder, typename AnyState>
inline void Codec::transfer(Coder& coder, AnyState& state) const {
    coder.field(state.ctl.runState, 3);
    coder.field(state.ctl.workerCount, countBits_);
    coder.field(state.mainLock, bitsFor(maxThreads));
    coder.field(state.allowCoreThreadTimeOut, 1);
    coder.size(state.core, sizes_, sizeBits_);
    coder.size(state.max, sizes_, sizeBits_);
    coder.size(state.largestMax, sizes_, sizeBits_);
    coder.queue(state.queue, taskBits_);
    coder.field(state.terminatedRuns, bitsFor(maxThreads));
    coder.field(state.factoryFaultsLeft, faultBits_);
    coder.field(state.startFaultsLeft, faultBits_);
    if (keepAliveBit_ != 0) {
        coder.size(state.keepAlive, sizes_, sizeBits_);
    }
    if (hookFaultBits_ + closeBit_ != 0) {
        coder.field(state.beforeExecuteFaultsLeft, hookFaultBits_);
        coder.field(state.afterExecuteFaultsLeft, hookFaultBits_);
        coder.field(state.terminatedFaultsLeft, hookFaultBits_);
        coder.field(state.interruptedClosers, closeBit_ * clientCount_);
        coder.field(state.signalled, closeBit_ * clientCount_);
        coder.field(state.holdingDrained, drainedBit_ * clientCount_);
        coder.field(state.hasLostDrained, 1);
    }
    for (int task = 0; task < taskCount_; ++task) {
        coder.field(state.fate[task], 3);
    }
    for (int client = 0; client < clientCount_; ++client) {
        coder.field(state.threads[client].call, callBits_);
        transferThread(coder, state.threads[client]);
    }
    const int slots = coder.shape(bitsFor(state.slotsInUse.bits), bitsFor(maxSlots));
    coder.field(state.slotsInUse, slots);
    coder.field(state.workers, slots);
    coder.field(state.interrupted, slots);
    coder.field(state.waiting, handoff_ ? slots : 0);
    for (int slot : state.slotsInUse) {
        coder.field(state.workerLock[slot], 2);
        coder.field(state.handed[slot], handoff_ ? taskBits_ : 0);
        transferThread(coder, state.threads[clientCount_ + slot]);
    }
}

[[gnu::flatten]] checker::Bytes Codec::pack(const State& state, Buffer& buffer) const {
    Writer writer(buffer);
    transfer(writer, state);
    return writer.finish();
}

[[gnu::flatten]] State Codec::unpack(checker::Bytes bytes) const {
    State state;
    Reader reader(bytes);
    transfer(reader, state);
    return state;
}

}  // namespace tpe::model::detail
