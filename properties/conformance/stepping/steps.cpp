// One move of a stepped run: the kernel's part, the adapter's, and the events that come of it.

#include <fmt/format.h>

#include "model/scenario/spelling.hpp"
#include "properties/conformance/stepping/calls.hpp"
#include "properties/conformance/stepping/describe.hpp"
#include "properties/conformance/stepping/stepped_run.hpp"

namespace tpe::stepping {
namespace {

using model::CallKind;

bool isProgress(Op op) {
    return op == Op::call || op == Op::returned || op == Op::threw || op == Op::exit ||
           op == Op::start || op == Op::begin || op == Op::end || op == Op::terminated;
}

bool isOnAnAtomic(Op op) {
    return op >= Op::load && op <= Op::update;
}

// A task that runs on its caller may throw there, and any call that adds a worker may fail to.
bool mayThrow(const model::Call& call, const std::string& error, const model::Scenario& scenario) {
    const bool setsASize =
        call.kind == CallKind::setCorePoolSize || call.kind == CallKind::setMaximumPoolSize;
    const bool needsAKeepAlive = (call.kind == CallKind::setKeepAliveTime || call.allow) &&
                                 scenario.makesCall(CallKind::setKeepAliveTime);
    return (call.kind == CallKind::execute && (error == "rejected" || error == "scripted")) ||
           ((setsASize || needsAKeepAlive) && error == "invalid");
}

}  // namespace

judging::Event SteppedRun::perform(engine::Move move) {
    const Stop& stop = *kernel_.stopOf(move.thread);
    event_ = {move, kernel_.operationOf(move.thread)};
    try {
        if (stop.op == Op::call) {
            return beginCall(move.thread);
        }
        if (stop.op != Op::returned && stop.op != Op::threw) {
            return operate(move);
        }
        const judging::Event refusal{
            .thread = move.thread,
            .op = Op::refuse,
            .task = history().submissionOf(move.thread),
            .outcome = stop.op == Op::threw ? model::Outcome::failed : model::Outcome::ok};
        observe(refusal);
        endCall(move.thread, stop);
        return refusal;
    } catch (const ImpossibleStop& impossible) {
        adapter_.fail(impossible.what());
    }
}

judging::Event SteppedRun::beginCall(int thread) {
    judging::Event event{.thread = thread, .op = Op::call};
    if (thread != owner_) {
        std::span<const model::Call>& calls = scripts_[thread].back().calls;
        event.call = &calls.front();
        calls = calls.subspan(1);
    } else if (!isOwnersOwnCall(thread)) {
        event.call = &closingCall_;
    }
    if (event.call != nullptr) {
        observe(event);
    }
    const Stop& next =
        resume(thread, thread == owner_ ? ownersKeys_ : callKeys(*event.call, scenario()));
    readNotes(thread, next);
    arrive(thread, next);
    return event;
}

judging::Event SteppedRun::operate(engine::Move move) {
    const Stop& stop = *kernel_.stopOf(move.thread);
    // In purge and in drainQueue's second pass, Java lists the tasks and removes each. The model
    // has one action.
    const model::Action listing = stop.op == Op::list && mapping() != nullptr
                                      ? mapping()->nextActionOf(move.thread)
                                      : model::Action::None;
    const bool purges = listing == model::Action::PurgeQueue;
    auto [event, reply] = purges || listing == model::Action::DrainRest
                              ? kernel_.performAsDrain(move, purges)
                              : kernel_.perform(move);
    const Stop* const next = reply ? &resume(move.thread, *reply) : nullptr;
    const bool succeeded = event.outcome == model::Outcome::ok;
    event_.changedValue = event_.operation.kind == engine::Kind::update && succeeded;
    if (isOnAnAtomic(stop.op)) {
        if (!next->saw) {
            throw ImpossibleStop(fmt::format("has no \"saw\" in the line after a {} of {}",
                                             nameOf(stop.op), model::quote(stop.object.name)));
        }
        event.value = *next->saw;
        event.outcome = next->failed ? model::Outcome::failed : model::Outcome::ok;
        event_.changedValue = kernel_.noteValue(stop.object, event.value) && stop.op != Op::load;
        if (stop.op != Op::load && phase_ != Phase::creating && phase_ != Phase::configuring) {
            adapter_.changedObjects().insert(stop.object.id);
        }
    } else if (stop.op == Op::interrupted) {
        event_.changedValue = event.value != 0;
    }
    event_.spawned = stop.op == Op::start && succeeded ? stop.thread : engine::noThread;
    event_.succeeded = succeeded || event_.operation.kind == engine::Kind::update;
    races_.synchronise(event_);
    if (event.outcome == model::Outcome::interrupted) {
        races_.synchronise({move, {.kind = engine::Kind::load, .object = flagOf(move.thread)}});
    }
    if (stop.op == Op::end && adapter_.hello().stepping->hasOwnInterrupts && next->saw &&
        !history().task(event.task).isRunByItsCaller) {
        judge_.judgeOwnInterrupt(event.task, *next->saw != 0);
    }
    observe(event);
    if (next != nullptr) {
        readNotes(move.thread, *next);
        arrive(move.thread, *next);
    }
    return event;
}

const Stop& SteppedRun::resume(int thread, std::string_view keys) {
    return adapter_.ask(fmt::format("{{\"go\":{}{}}}\n", thread, keys));
}

void SteppedRun::observe(const judging::Event& event) {
    isOwnersOwnCall(event.thread) ? judge_.observeAside(event) : judge_.observe(event);
    if (isProgress(event.op)) {
        idling_.noteProgress();
    }
}

void SteppedRun::readNotes(int thread, const Stop& stop) {
    for (const Note& note : stop.notes) {
        if (note.kind == Note::Kind::dropped) {
            if (const int task = kernel_.taskNamed(note.task); task != none) {
                observe({.thread = thread, .op = Op::dropped, .task = task});
            }
            continue;
        }
        const bool writes = note.kind != Note::Kind::read;
        if (const auto earlier = races_.access(note.object.id, {thread, writes})) {
            judge_.add({judging::noDataRace,
                        fmt::format("{} {} {}, and nothing orders that with a {} by {}.",
                                    nameOfThread(thread, scenario()), writes ? "writes" : "reads",
                                    note.object.name, earlier->isWrite ? "write" : "read",
                                    nameOfThread(earlier->thread, scenario()))});
        }
        if (note.thread != none && note.object.name == "workers") {
            observe({.thread = thread,
                     .op = note.kind == Note::Kind::add ? Op::admit : Op::dismiss,
                     .peer = note.thread});
        }
    }
}

void SteppedRun::arrive(int thread, const Stop& stop) {
    const bool endsCall = stop.op == Op::returned || stop.op == Op::threw;
    const bool isInACall = history().callOf(thread) != nullptr || isOwnersOwnCall(thread);
    if (endsCall ? !isInACall : stop.op == Op::exit && (isInACall || thread <= owner_)) {
        throw ImpossibleStop(fmt::format("says \"{}\" for thread {}, which {}", nameOf(stop.op),
                                         thread, endsCall ? "makes no call" : "is in a call"));
    }
    const bool isRefusal = stop.op == Op::threw
                               ? stop.error == "rejected" && history().submissionOf(thread) != none
                               : history().hasDiscarded(thread);
    if (stop.op == Op::exit) {
        requireExpected(nameOfThread(thread, scenario()), stop,
                        stop.error.empty() || stop.error == "scripted");
        kernel_.arrive(thread, nullptr);
        observe({thread, Op::exit});
    } else if (endsCall && !isRefusal) {
        endCall(thread, stop);
    } else {
        // A refusal is a step of its own, as in the model.
        kernel_.arrive(thread, &stop);
    }
    if (stop.op == Op::end) {
        const auto task = static_cast<std::size_t>(kernel_.taskNamed(stop.task));
        scripts_[thread].push_back({scenario().tasks[task].calls, &stop});
        goOnWithScript(thread);
    }
}

void SteppedRun::goOnWithScript(int thread) {
    std::vector<Script>& scripts = scripts_[thread];
    if (!scripts.back().calls.empty()) {
        return kernel_.arrive(thread, &beforeACall());
    }
    kernel_.arrive(thread, scripts.back().stopAfter);
    scripts.pop_back();
}

void SteppedRun::endCall(int thread, const Stop& stop) {
    kernel_.arrive(thread, nullptr);
    if (isOwnersOwnCall(thread)) {
        return endOwnersCall(stop);
    }
    const model::Call call = *history().callOf(thread);
    judging::Event end{.thread = thread, .op = stop.op, .value = stop.value.value_or(0)};
    if (stop.op == Op::returned) {
        giveBack(thread, stop);
    } else {
        const bool isUsual = mayThrow(call, stop.error, scenario());
        const bool mayBeTheHooks =
            stop.error == "scripted" && history().counts().thrownByTerminated > 0;
        requireExpected(toString(call, scenario()), stop, isUsual || mayBeTheHooks);
        const int task = history().submissionOf(thread);
        const bool isGone =
            task != none && (!isUsual || mayBeTheHooks) &&
            !kernel_.isQueued(scenario().tasks[static_cast<std::size_t>(task)].name);
        end.task = isGone ? task : none;
    }
    observe(end);
    if (call.kind == CallKind::awaitTermination && end.value != 0) {
        watch(/*hasTerminated=*/true);
    }
    if (thread != owner_) {
        goOnWithScript(thread);
    }
}

void SteppedRun::giveBack(int thread, const Stop& stop) {
    const model::Call call = *history().callOf(thread);
    if (call.kind == CallKind::remove && stop.value == 1) {
        observe({.thread = thread, .op = Op::giveBack, .task = call.task});
    }
    for (const std::string& name : stop.tasks) {
        const int task = kernel_.taskNamed(name);
        if (task == none) {
            throw ImpossibleStop("returns the task " + model::quote(name) + ", which it never got");
        }
        observe({.thread = thread, .op = Op::giveBack, .task = task});
    }
}

void SteppedRun::requireExpected(const std::string& who, const Stop& stop, bool isExpected) {
    const bool lacksAThread = history().counts().threadFailures > 0;
    if (!stop.error.empty() && !isExpected && !lacksAThread) {
        judge_.add({judging::noStrayException,
                    fmt::format("{} ends with the error \"{}\"{}{}", who, stop.error,
                                stop.message.empty() ? "." : ": ", stop.message)});
    }
}

}  // namespace tpe::stepping
