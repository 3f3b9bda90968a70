#include "properties/pool/refinement/run.hpp"

#include <algorithm>
#include <bit>

#include "impl/sim/describe.hpp"
#include "properties/pool/refinement/pool_access.hpp"
#include "properties/pool/refinement/teardown.hpp"
#include "properties/pool/refinement/trace.hpp"

namespace tpe::refinement {
namespace {

using judging::Op;

template <class Range, class Value, class Projection = std::identity>
int positionOf(const Range& range, const Value& value, Projection projection = {}) {
    return static_cast<int>(std::ranges::find(range, value, projection) - range.begin());
}

}  // namespace

Run::Run(const Setup& setup, const model::Model& model)
    : CheckedRun(setup, model),
      setup_(setup),
      showsKeepAlive_(model.setsKeepAlive()),
      program_(std::make_unique<Program>(setup, world_)),
      fields_(program_->pool(), program_->workers()) {
    makeSilentMoves();
    findMoves();
}

Run::~Run() {
    program_->beginTeardown();
    if (!runToEnd(world_, mostMoves)) {
        // Its threads are stuck, and its destructor would wait for them.
        static_cast<void>(program_.release());
    }
}

const engine::Event& Run::step(Move move) {
    judge_.beginStep(move);
    event_ = perform(move, /*isSilent=*/false);
    makeSilentMoves();
    fields_.judgeStep(judge_);
    judge_.endStep(judge_.isTracing() ? traceOf(event_, *program_, setup_.scenario, result().trace)
                                      : trace::Step{});
    findMoves();
    return event_;
}

detail::Event Run::perform(Move move, bool isSilent) {
    const detail::Event event = world_.step(move);
    WorkerHistory& workers = program_->workers();
    if (const auto access = isSilent
                                ? std::nullopt
                                : poolAccessOf(event, program_->pool(), workers, showsKeepAlive_)) {
        judge_.observe(*access);
    }
    for (const judging::Event& change : workers.observe(event)) {
        judge_.observe(change);
    }
    std::vector<judging::Event>& others = program_->environment().events;
    if (world_.hasEnded(move.thread)) {
        others.push_back({.op = Op::exit});
    }
    for (judging::Event& other : others) {
        other.thread = workers.numberOf(move.thread);
        judge_.observe(other);
        if (other.op == Op::returned || other.op == Op::threw || other.op == Op::exit) {
            workers.release(move.thread);
        }
    }
    others.clear();
    return event;
}

// The model has one action for all of close()'s joins and its return, and mainLock is free in it.
bool Run::isJoining(int number) const {
    return mapping() != nullptr && mapping()->nextActionOf(number) == model::Action::CloseJoin;
}

engine::Options Run::optionsHeldBack(int thread) const {
    if (isJoining(program_->workers().numberOf(thread)) &&
        mapping()->state().mainLock != model::none) {
        return ~engine::Options{0};
    }
    const AtomicQueue* const queue = program_->atomicQueue();
    const bool mayExpire =
        setup_.scenario.timeouts || (queue != nullptr && queue->expiresAtOnce(thread));
    return engine::optionIf(!mayExpire, engine::expire);
}

std::optional<Move> Run::silentMoveOf(int thread) const {
    if (world_.failure() || world_.hasEnded(thread)) {
        return std::nullopt;
    }
    const platform::Request& request = world_.pending(thread);
    if (request.operation == platform::Operation::custom) {
        return std::nullopt;
    }
    if (const auto access =
            poolAccessOf(thread, request, program_->pool(), program_->workers(), showsKeepAlive_);
        access && !isJoining(access->thread)) {
        return std::nullopt;
    }
    const platform::Options options = world_.optionsOf(thread);
    const Move move{thread, std::countr_zero(options)};
    const bool isForced = std::has_single_bit(options) && move.option != platform::expire;
    return isForced ? std::optional(move) : std::nullopt;
}

void Run::makeSilentMoves() {
    for (bool moved = setup_.queues == Queues::atomic; moved;) {
        moved = false;
        for (int thread = 0; thread < world_.threadCount(); ++thread) {
            while (const std::optional<Move> move = silentMoveOf(thread)) {
                perform(*move, /*isSilent=*/true);
                moved = true;
            }
        }
    }
}

void Run::findMoves() {
    moves_.clear();
    if (const engine::Failure* const failure = world_.failure()) {
        return judge_.abandon({judging::noStrayException, failure->message});
    }
    const std::span<const engine::Pending> threads = world_.threads();
    threads_.assign(threads.begin(), threads.end());
    for (engine::Pending& pending : threads_) {
        pending.options &= ~optionsHeldBack(pending.thread);
    }
    listMoves(threads_, engine::Timeouts::anyTime, moves_);
    if (moves_.empty()) {
        judgeAtRest();
    } else if (result().schedule.size() >= mostMoves) {
        judge_.result().limitReached =
            "the limit of " + std::to_string(mostMoves) + " steps in one run";
        moves_.clear();
    }
}

void Run::judgeAtRest() {
    judge_.compareAtRest();
    const bool closeFollows = setup_.closeAtRest && !closing_;
    if (!closeFollows || judge_.history().counts().threadFailures == 0) {
        const bool waitsForALock = std::ranges::any_of(world_.liveThreads(), [this](int thread) {
            const platform::Operation operation = world_.pending(thread).operation;
            return operation == platform::Operation::lock ||
                   operation == platform::Operation::awaitChange;
        });
        judge_.judgeAtRest({.gauges = fields_.gauges(), .aThreadWaitsForALock = waitsForALock});
    }
    if (closeFollows && result().violations.empty()) {
        beginClose();
        makeSilentMoves();
        findMoves();
    }
}

// Its thread may become a worker. A close() that never returns is ShutdownTerminates's to report.
void Run::beginClose() {
    static constexpr model::Call shutdown{.kind = model::CallKind::shutdown};
    closing_ = true;
    judge_.leaveModel();
    const int closer = program_->beginClose();
    judge_.observe({.thread = closer, .op = Op::start, .peer = closer});
    judge_.observe({.thread = closer, .op = Op::call, .call = &shutdown});
    judge_.observe({.thread = closer, .op = Op::threw});
}

std::optional<Move> Run::moveTowards(int thread, const model::Step& step) const {
    const int simulated = program_->workers().threadNumbered(thread);
    if (simulated == platform::noThread || world_.hasEnded(simulated)) {
        return std::nullopt;
    }
    return Move{simulated, optionTowards(simulated, step.access)};
}

int Run::optionTowards(int thread, const model::Access& access) const {
    const WorkerHistory& workers = program_->workers();
    const int peer = mapping()->threadInSlot(access.slot);
    const platform::Operation operation = world_.pending(thread).operation;
    if (operation == platform::Operation::pickNext) {
        const auto numberOf = [&](const auto& worker) { return workers.numberOf(*worker); };
        return peer == model::none ? 0 : positionOf(program_->pool().workers, peer, numberOf);
    }
    if (operation == platform::Operation::park || access.outcome == model::Outcome::timedOut) {
        return platform::expire;
    }
    if (access.kind == model::AccessKind::queueOffer && peer != model::none) {
        return positionOf(program_->atomicQueue()->receivers(), workers.threadNumbered(peer),
                          &AtomicQueue::Receiver::thread);
    }
    using enum model::AccessKind;
    constexpr std::array mayBeFaulty{newThread, startThread, beforeExecuteHook, afterExecuteHook,
                                     terminatedHook};
    const model::Outcome failure = std::ranges::count(mayBeFaulty, access.kind) > 0
                                       ? model::Outcome::failed
                                       : model::Outcome::interrupted;
    return access.outcome == failure ? platform::fail : platform::proceed;
}

std::string Run::describeThreads() const {
    return describeLiveThreads(world_);
}

}  // namespace tpe::refinement
