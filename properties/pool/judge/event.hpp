#pragma once

// What a running pool does, as plain data. Our own pool and a stepped port are judged on these
// events alone.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/pool/model.hpp"

namespace tpe::judging {

using model::none;

// As far as `afterExecute`, these are the stops of docs/reference/stepping.md.
// clang-format off
enum class Op : std::uint8_t {
    returned, threw, exit,
    load, store, cas, update, await,
    lock, unlock, tryLock, wait, notify, notifyAll,
    newThread, start, join, sleep, interrupt, isInterrupted, interrupted, pick,
    offer, remove, poll, take, isEmpty, size, drain, list,
    begin, end, terminated, beforeExecute, afterExecute,
    // A client begins a call; a started thread begins to run.
    call, launch,
    // The halves of a `take` on a hand-off queue.
    awaitHandoff, receive,
    // A worker is put into `workers`, or taken out.
    admit, dismiss,
    // A task is let go unrun; refused for good by the policy; given back by remove or shutdownNow.
    dropped, refuse, giveBack,
    // A client is interrupted, or would be if it were in close; close or the destructor ends.
    interruptClose, endClose,
};

inline constexpr auto opNames = std::to_array<std::string_view>({
    "returned", "threw", "exit",
    "load", "store", "cas", "update", "await",
    "lock", "unlock", "tryLock", "wait", "notify", "notifyAll",
    "newThread", "start", "join", "sleep", "interrupt", "isInterrupted", "interrupted", "pick",
    "offer", "remove", "poll", "take", "isEmpty", "size", "drain", "list",
    "begin", "end", "terminated", "beforeExecute", "afterExecute",
    "call", "launch", "awaitHandoff", "receive", "admit", "dismiss", "dropped", "refuse", "giveBack",
    "interruptClose", "endClose"});
// clang-format on

constexpr std::string_view nameOf(Op op) {
    return opNames.at(static_cast<std::size_t>(op));
}

constexpr bool isAHook(Op op) {
    return op >= Op::terminated && op <= Op::afterExecute;
}

// The objects that have Java's names.
enum class Field : std::uint8_t {
    other,
    ctl,
    core,
    max,
    coreTimeOut,
    keepAlive,
    mainLock,
    workerLock
};

// In the order of the enum. A worker's lock has its thread's number after the name.
inline constexpr auto fieldNames = std::to_array<std::string_view>(
    {"", "ctl", "corePoolSize", "maximumPoolSize", "allowCoreThreadTimeOut", "keepAliveTime",
     "mainLock", "worker/"});

// Client i is thread i. The threads that the pool makes have higher numbers.
struct Event {
    int thread = 0;
    Op op = Op::launch;
    Field field = Field::other;
    // The thread that is made, started or handed a task, or whose flag or lock it is.
    int peer = none;
    // An index into the scenario's tasks. Of Op::threw: one that is gone, and so need not run.
    int task = none;
    // What an atomic holds afterwards, or the answer to a question or a call. Of `admit` and
    // `dismiss`, whether the worker is a thread in close. Of `interruptClose` and `endClose`,
    // whether the flag is set.
    std::int64_t value = 0;
    // A refusal that throws has `failed`, and one that discards the task has not.
    model::Outcome outcome = model::Outcome::ok;
    bool timed = false;
    // Of Op::call.
    const model::Call* call = nullptr;
};

// What the pool's getters say. A port may lack any of them.
struct Gauges {
    std::optional<std::int64_t> poolSize{};
    std::optional<std::int64_t> activeCount{};
    std::optional<std::int64_t> largestPoolSize{};
    std::optional<std::int64_t> completedTaskCount{};
    std::optional<std::int64_t> queueSize{};
    std::optional<std::int64_t> corePoolSize{};
    std::optional<std::int64_t> maximumPoolSize{};
    std::optional<std::int64_t> allowsCoreThreadTimeOut{};
    // Only our own pool is asked.
    bool hasNoKeepAlive = false;
    std::optional<std::int64_t> isShutdown{};
    std::optional<std::int64_t> isTerminated{};
};

// Java's 32 bits: the run state's three read -1, 0, 1, 2, 3.
inline constexpr int ctlCountBits = 29;

constexpr std::int64_t runStateIn(std::int64_t ctl) {
    return (ctl >> ctlCountBits) + 1;
}

constexpr std::int64_t workerCountIn(std::int64_t ctl) {
    return ctl & ((1 << ctlCountBits) - 1);
}

constexpr std::int64_t bitsOf(model::Ctl ctl) {
    return (static_cast<std::int64_t>(ctl.runState) - 1) * (1 << ctlCountBits) + ctl.workerCount;
}

}  // namespace tpe::judging
