#include "properties/conformance/stepping/stepped_run.hpp"

#include <fmt/format.h>

#include <bit>

#include "impl/engine/moves.hpp"
#include "properties/conformance/stepping/calls.hpp"
#include "properties/conformance/stepping/describe.hpp"

namespace tpe::stepping {
namespace {

using model::CallKind;

// A constructor that waits for its threads in a loop needs the scheduler.
constexpr int mostOwnersMoves = 300;
constexpr int mostStepsWithoutProgress = 100'000;

}  // namespace

SteppedRun::SteppedRun(Adapter& adapter, const refinement::Setup& setup, const model::Model& model)
    : CheckedRun(setup, model),
      adapter_(adapter),
      setup_(setup),
      model_(model),
      owner_(static_cast<int>(setup.scenario.threads.size())),
      kernel_(setup.scenario, owner_ + 1, adapter.hello().stepping->hasOwnInterrupts),
      races_(owner_ + 1) {
    if (adapter.hello().stepping->hasOwnInterrupts || !adapter.has("interrupts")) {
        judge_.ignoreFlags();
    }
    callAlone(Phase::creating, createKeys(setup));
    advance();
}

const engine::Event& SteppedRun::step(engine::Move move) {
    judge_.beginStep(move);
    idling_.noteMove(move, threads_);
    const Stop& stop = *kernel_.stopOf(move.thread);
    const judging::Event event = perform(move);
    judge_.endStep(judge_.isTracing() ? traceOf(event, stop, kernel_, scenario()) : trace::Step{});
    // The owner's moves must not take its place.
    const engine::Event made = event_;
    advance();
    return event_ = made;
}

std::size_t SteppedRun::takeAll(std::span<const model::Step> path) {
    const std::vector<Stretch> stretches = stretchesOf(model_, path);
    for (std::size_t index = 0; index < path.size(); ++index) {
        // The last step may bring the pool to rest, and so has lines of its own.
        adapter_.sendAhead(std::span(stretches).subspan(index, path.size() - 1 - index));
        const std::size_t start = adapter_.position();
        if (!take(path[index])) {
            return index;
        }
        if (index + 1 < path.size()) {
            adapter_.remember(stretches[index], start);
        }
    }
    return path.size();
}

// Goes on until the scheduler has a move to choose, or the run is over.
void SteppedRun::advance() {
    for (findMoves(); phase_ != Phase::over; findMoves()) {
        const bool spins = idling_.spins(isAnythingOwed(history()));
        const bool ownerGoesOn =
            ownersFreeMoves_ > 0 && kernel_.optionsOf(owner_) == engine::optionIf(true);
        ownersFreeMoves_ = ownerGoesOn ? ownersFreeMoves_ - 1 : 0;
        if (ownerGoesOn) {
            perform({owner_});
        } else if (!moves_.empty() && !spins) {
            if (idling_.steps() < mostStepsWithoutProgress) {
                return;
            }
            judge_.result().limitReached =
                fmt::format("the limit of {} steps with no progress", mostStepsWithoutProgress);
            phase_ = Phase::over;
        } else if (spins || !holdsBackAWait_ || !idling_.beginRound(isAnythingOwed(history()))) {
            isStill_ = !spins && !holdsBackAPoll_;
            comeToRest();
        }
    }
}

void SteppedRun::findMoves() {
    threads_.clear();
    holdsBackAWait_ = holdsBackAPoll_ = false;
    for (int thread = 0; phase_ != Phase::over && thread < kernel_.threadCount(); ++thread) {
        if (kernel_.stopOf(thread) == nullptr) {
            continue;
        }
        engine::Options options = kernel_.optionsOf(thread);
        const engine::Options expiry = options & engine::optionIf(true, engine::expire);
        const Stop& stop = *kernel_.stopOf(thread);
        const bool hasNoKeepAlive = stop.op == Op::take && stop.timeout == 0;
        // Java's waits come to an end by themselves, and the model has an edge for each time-out.
        const bool isJavas =
            judge_.mapping() != nullptr && (!kernel_.isPolling(thread) || hasNoKeepAlive);
        if (expiry != 0 && !isJavas && !idling_.mayExpire(thread)) {
            options &= ~expiry;
            holdsBackAWait_ = true;
            holdsBackAPoll_ |= kernel_.isPolling(thread);
        }
        threads_.push_back({thread, options, kernel_.operationOf(thread)});
        threads_.back().operation.isInternal = isDull(thread, threads_.back().operation);
    }
    listMoves(threads_, engine::Timeouts::anyTime, moves_);
}

// Whether to pause before it is much the same as to pause after it.
bool SteppedRun::isDull(int thread, const engine::Operation& operation) const {
    const Op op = kernel_.stopOf(thread)->op;
    return op == Op::launch || op == Op::newThread || op == Op::pick || op == Op::unlock ||
           (op == Op::load && !adapter_.changedObjects().contains(operation.object));
}

void SteppedRun::callAsOwner(Phase phase, std::string keys) {
    phase_ = phase;
    ownersKeys_ = std::move(keys);
    kernel_.arrive(owner_, &beforeACall());
}

// No other thread moves meanwhile, unless the owner has to wait for one.
void SteppedRun::callAlone(Phase phase, std::string keys) {
    callAsOwner(phase, std::move(keys));
    ownersFreeMoves_ = mostOwnersMoves;
    ownersStart_ = adapter_.position();
    ownersStretch_ = stretchOf(static_cast<Stretch>(phase), {kernel_.queueSize(), isClosing_});
    for (const engine::Pending& pending : threads_) {
        ownersStretch_ = stretchOf(ownersStretch_, {pending.thread});
    }
    adapter_.sendAhead({&ownersStretch_, 1});
}

void SteppedRun::endOwnersCall(const Stop& stop) {
    if (std::exchange(ownersFreeMoves_, 0) > 0) {
        adapter_.remember(ownersStretch_, ownersStart_);
    }
    if (phase_ == Phase::watching) {
        requireExpected("A getter", stop, /*isExpected=*/false);
        if (watchesTerminatedPool_ && stop.gauges.poolSize > 0) {
            judge_.add({judging::gaugesAgree,
                        "poolSize is above 0 after awaitTermination has returned true."});
        }
        phase_ = Phase::running;
    } else if (phase_ == Phase::measuring) {
        requireExpected("A getter", stop, /*isExpected=*/false);
        judgeRest(stop.gauges);
    } else if (stop.op == Op::threw) {
        adapter_.fail(fmt::format("could not make the pool: {} {}", stop.error, stop.message));
    } else if (phase_ == Phase::creating && scenario().pool.allowCoreThreadTimeOut) {
        callAlone(Phase::configuring,
                  callKeys({.kind = CallKind::allowCoreThreadTimeOut, .allow = true}, scenario()));
    } else {
        beginScenario();
    }
}

void SteppedRun::beginScenario() {
    phase_ = Phase::running;
    kernel_.allowFaults();
    for (int client = 0; client < owner_; ++client) {
        races_.order(owner_, client);
        scripts_[client].push_back({scenario().threads[static_cast<std::size_t>(client)]});
        goOnWithScript(client);
    }
    watch(/*hasTerminated=*/false);
}

void SteppedRun::watch(bool hasTerminated) {
    if (setup_.readsGaugesMeanwhile && kernel_.stopOf(owner_) == nullptr) {
        watchesTerminatedPool_ = hasTerminated;
        callAsOwner(Phase::watching, snapshotKeys(scenario(), adapter_.hello()));
    }
}

void SteppedRun::comeToRest() {
    if (phase_ == Phase::creating || phase_ == Phase::configuring) {
        adapter_.fail("never returns from making the pool");
    }
    if (kernel_.stopOf(owner_) == nullptr) {
        judge_.compareAtRest();
        idling_.noteProgress();
        callAlone(Phase::measuring, snapshotKeys(scenario(), adapter_.hello()));
        return;
    }
    if (phase_ != Phase::running && !history().aTaskRuns()) {
        judge_.add({judging::checkOf(model::Property::noDeadlock), "A getter never returns."});
    }
    isClosing_ = true;
    judgeRest({});
}

void SteppedRun::judgeRest(const judging::Gauges& gauges) {
    judge_.judgeAtRest({.gauges = gauges,
                        .isStill = isStill_,
                        .reportsHook = adapter_.has("event terminated"),
                        .growsBeforeItQueues = adapter_.hello().habits.growsFirst});
    phase_ = Phase::over;
    if (setup_.closeAtRest && !isClosing_ && gauges.isTerminated != 1 &&
        result().violations.empty()) {
        close();
    }
}

// A count that a race has left wrong may show only now.
void SteppedRun::close() {
    const bool mustInterrupt = history().aTaskRuns() && adapter_.has("call shutdownNow");
    closingCall_ = {.kind = mustInterrupt ? CallKind::shutdownNow : CallKind::shutdown};
    isClosing_ = true;
    judge_.leaveModel();
    callAsOwner(Phase::running, callKeys(closingCall_, scenario()));
}

std::string SteppedRun::describeThreads() const {
    return describeStops(kernel_, scenario());
}

std::optional<engine::Move> SteppedRun::moveTowards(int thread, const model::Step& step) const {
    const Stop* const stop = kernel_.stopOf(thread);
    if (stop == nullptr) {
        return std::nullopt;
    }
    const model::Access& access = step.access;
    if (stop->op == Op::pick || (stop->op == Op::offer && access.slot != none)) {
        const std::vector<int> choices = kernel_.choicesOf(thread);
        const auto wanted = std::ranges::find(choices, judge_.mapping()->threadInSlot(access.slot));
        return engine::Move{
            thread, wanted == choices.end() ? 0 : static_cast<int>(wanted - choices.begin())};
    }
    if (stop->op != Op::take && stop->op != Op::newThread && stop->op != Op::start &&
        !isAHook(stop->op)) {
        return engine::Move{thread, std::countr_zero(kernel_.optionsOf(thread))};
    }
    if (access.outcome == model::Outcome::timedOut) {
        return engine::Move{thread, engine::expire};
    }
    return engine::Move{thread, access.outcome == model::Outcome::ok ? 0 : Kernel::fails};
}

}  // namespace tpe::stepping
