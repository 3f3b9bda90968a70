#include "properties/parts/lockstep_run.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "impl/sim/describe.hpp"
#include "impl/trace/text.hpp"
#include "model/pool/model.hpp"
#include "properties/pool/refinement/teardown.hpp"

namespace tpe::parts {

using engine::Move;

LockstepRun::LockstepRun(const Part& part)
    : model_(*part.model), program_(part.start(world_)), state_(model_.initialState()) {
    arrive(makeSilentMoves());
}

LockstepRun::~LockstepRun() {
    program_->beginTeardown();
    if (!refinement::runToEnd(world_, mostMoves)) {
        // Its threads are stuck, and its destructor would wait for them.
        static_cast<void>(program_.release());
    }
}

void LockstepRun::showStatesTo(StateVisitor visit) {
    visitState_ = std::move(visit);
    visitState_(state_);
}

const engine::Event& LockstepRun::step(Move move) {
    const Step taken = *stepFor(move);
    try {
        program_->follow(taken);
    } catch (const model::OutOfWorkerSlots& limit) {
        result_.limitReached = limit.what();
        moves_.clear();
        return event_;
    }
    const model::part::Packed from = std::exchange(state_, taken.next);
    result_.schedule.push_back(move);
    event_ = perform(move);
    std::string deviation = makeSilentMoves();
    if (deviation.empty()) {
        deviation = program_->mismatch(event_, from, taken);
    }
    if (isTracing_) {
        result_.trace.push_back(model_.traceOf(from, taken));
        result_.trace.back().source = detail::describe(event_.request.site);
    }
    if (visitState_) {
        visitState_(state_);
    }
    arrive(deviation);
    return event_;
}

std::optional<refinement::Refusal> LockstepRun::follow(std::span<const refinement::Turn> turns) {
    for (std::size_t taken = 0; taken < turns.size(); ++taken) {
        std::size_t rivals = 0;
        const Step& next = *std::ranges::find_if(steps_, [&](const Step& each) {
            return each.thread == turns[taken].thread && rivals++ == turns[taken].choice;
        });
        const std::optional<Move> move = program_->moveFor(next);
        if (!move || std::ranges::find(moves_, *move) == moves_.end()) {
            return {{taken, model_.traceOf(state_, next), model_.stateOf(state_)}};
        }
        step(*move);
    }
    return std::nullopt;
}

detail::Event LockstepRun::perform(Move move) {
    const detail::Event event = world_.step(move);
    program_->observe(event);
    return event;
}

std::optional<Move> LockstepRun::silentMoveOf(int thread) const {
    if (world_.failure() != nullptr || world_.hasEnded(thread)) {
        return std::nullopt;
    }
    const engine::Options options =
        program_->allowed(thread, world_.optionsOf(thread)) & engine::ordinaryOptions;
    if (!std::has_single_bit(options) || program_->isVisible(thread, state_)) {
        return std::nullopt;
    }
    return Move{thread, std::countr_zero(options)};
}

std::string LockstepRun::makeSilentMoves() {
    std::size_t made = 0;
    for (bool moved = true; std::exchange(moved, false);) {
        for (int thread = 0; thread < world_.threadCount(); ++thread) {
            while (const std::optional<Move> move = silentMoveOf(thread)) {
                if (++made == mostMoves) {
                    return "the code spins, and takes no step" + describeLiveThreads(world_);
                }
                perform(*move);
                moved = true;
            }
        }
    }
    const engine::Failure* const failure = world_.failure();
    return failure != nullptr ? "the code fails: " + failure->message : "";
}

void LockstepRun::arrive(std::string deviation) {
    steps_ = model_.successors(state_);
    if (deviation.empty()) {
        record(model_.violatedIn(state_), /*isAtRest=*/false);
        deviation = findMoves();
    }
    if (!deviation.empty()) {
        result_.violations.push_back({.name = std::string(refinement::refinesModel),
                                      .explanation = std::move(deviation),
                                      .steps = result_.trace.size(),
                                      .state = model_.stateOf(state_)});
        moves_.clear();
    } else if (moves_.empty()) {
        record(model_.owedIn(state_), /*isAtRest=*/true);
    } else if (result_.schedule.size() >= mostMoves) {
        result_.limitReached = "the limit of " + std::to_string(mostMoves) + " steps in one run";
        moves_.clear();
    }
}

std::string LockstepRun::findMoves() {
    const std::span<const engine::Pending> threads = world_.threads();
    threads_.assign(threads.begin(), threads.end());
    for (engine::Pending& pending : threads_) {
        pending.options = program_->allowed(pending.thread, pending.options);
    }
    listMoves(threads_, engine::Timeouts::anyTime, moves_);
    for (const Move move : moves_) {
        if (stepFor(move) == nullptr) {
            return "the code can take a step that the model cannot\n  The code:  " +
                   describeThread(world_, move.thread) + ", " +
                   detail::describe(world_.pending(move.thread)) + describeSteps();
        }
    }
    if (moves_.empty() && !steps_.empty()) {
        return "the code cannot move, and the model can" + describeLiveThreads(world_) +
               describeSteps();
    }
    return "";
}

const LockstepRun::Step* LockstepRun::stepFor(Move move) const {
    const auto found = std::ranges::find_if(
        steps_, [&](const Step& each) { return program_->moveFor(each) == move; });
    return found != steps_.end() ? &*found : nullptr;
}

std::string LockstepRun::describeSteps() const {
    std::string lines;
    for (const Step& each : steps_) {
        lines += "\n  The model: " + textOf(model_.traceOf(state_, each));
    }
    return lines;
}

void LockstepRun::record(model::part::PropertyMask violated, bool isAtRest) {
    for (; violated != 0; violated &= violated - 1) {
        const int property = std::countr_zero(violated);
        const auto [name, statement] = model_.properties()[static_cast<std::size_t>(property)];
        if (!result_.violates(name)) {
            result_.violations.push_back({.name = std::string(name),
                                          .explanation = std::string(statement),
                                          .steps = result_.trace.size(),
                                          .state = model_.stateOf(state_),
                                          .isAtRest = isAtRest,
                                          .javaFault = model_.knownFaultOf(property, state_)});
        }
    }
}

}  // namespace tpe::parts
