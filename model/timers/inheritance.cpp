// How control passes between the subclass's actions and the pool's, which run unchanged.
//
// While a thread is in the subclass, the pool's program counter rests on the action that it
// overrides. To call a method of the pool, the subclass lets the pool's model run it as if it were
// the thread's last, and then takes back that ending.

#include <span>
#include <utility>

#include "model/pool/step_builder.hpp"
#include "model/timers/step_builder.hpp"

namespace tpe::model::timers {
namespace {

using PoolAction = model::Action;
using PoolStepBuilder = model::detail::StepBuilder;

template <class Method>
void callPool(StepBuilder& step, AfterPool after, const Method& method) {
    model::Step scratch(step.thread, PoolAction::None, step.state.pool);
    PoolStepBuilder builder(step.model.pool(), scratch, 0);
    method(builder);
    step.state.pool = scratch.next;
    step.self.afterPool = after;
    step.go(Action::Inherited);
}

bool hasEnded(const StepBuilder& step, const model::State& before) {
    const model::State& pool = step.state.pool;
    return step.isWorker() ? !pool.slotsInUse.contains(step.model.pool().slotOfThread(step.thread))
                           : pool.threads[step.thread].call != before.threads[step.thread].call;
}

void takeBackEnding(StepBuilder& step, const model::State& before) {
    model::State& pool = step.state.pool;
    Thread& thread = pool.threads[step.thread];
    thread = {};
    thread.call = before.threads[step.thread].call;
    thread.pc = step.isWorker() ? PoolAction::RunWorkerBeginTask : PoolAction::ExecuteLoadCtl;
    if (step.isWorker()) {
        pool.slotsInUse = before.slotsInUse;
        pool.interrupted = before.interrupted;
        pool.workerLock = before.workerLock;
    }
}

void returnFromPool(StepBuilder& step, PoolAction last) {
    switch (std::exchange(step.self.afterPool, AfterPool::notCalled)) {
        case AfterPool::reject:
            return step.go(Action::RejectTimer);
        case AfterPool::checkRunState:
            return canRunInCurrentRunState(step, AfterCanRun::delayedExecute);
        case AfterPool::cancel:
            return step.go(Action::CancelFuture);
        case AfterPool::ensurePrestart:
            return step.go(Action::EnsurePrestartLoadCtl);
        case AfterPool::reloadCoreUnlessStarted:
            return last == PoolAction::AddWorkerStartThread
                       ? leave(step)
                       : step.go(Action::EnsurePrestartReloadCore);
        default:
            return leave(step);
    }
}

// Gives control to the subclass, where the pool's action has returned to it or called an override.
void dispatch(StepBuilder& step, const model::State& before) {
    Thread& thread = step.state.pool.threads[step.thread];
    if (step.self.afterPool == AfterPool::unlockShutdown) {
        if (thread.pc == PoolAction::AddWorkerFailedUnlock) {
            thread.pc = PoolAction::ShutdownUnlock;
            step.self.afterPool = AfterPool::notCalled;
        }
    } else if (hasEnded(step, before)) {
        if (step.self.afterPool != AfterPool::notCalled) {
            takeBackEnding(step, before);
            returnFromPool(step, before.threads[step.thread].pc);
        } else {
            enterCall(step.model, step.state, step.thread);
        }
    } else if (thread.pc == PoolAction::RunWorkerBeginTask) {
        step.self.timer = std::exchange(thread.task, none);
        canRunInCurrentRunState(step, AfterCanRun::run);
    } else if (thread.pc == PoolAction::ShutdownUnlock && step.isIn(CallKind::shutdown)) {
        step.go(Action::OnShutdownLoadKeepDelayed);
    }
}

// To `take`, `poll` and `drainTo`, a delayed queue holds only what is due.
std::vector<model::Step> stepsOnDueTimers(const Model& model, const State& state, int thread) {
    model::State view = state.pool;
    const auto* const firstNotDue =
        std::ranges::find_if_not(state.pool.queue, [&](int timer) { return state.isDue(timer); });
    const std::span notDue(firstNotDue, state.pool.queue.end());
    for (const int timer : notDue) {
        view.queue.remove(timer);
    }
    std::vector<model::Step> steps = model.pool().successors(view, thread);
    for (model::Step& step : steps) {
        for (const int timer : notDue) {
            step.next.queue.push(timer);
        }
    }
    return steps;
}

// The last worker times out again and again while a timer is not due. Such a round changes nothing,
// so one stands for any number, and every run is finite.
bool repeatsIdleRound(const State& state, const model::Step& step) {
    return step.access.outcome == Outcome::timedOut &&
           state.frames[step.thread].hasTimedOutInVain && !state.pool.queue.empty() &&
           state.pool.ctl.workerCount == 1;
}

}  // namespace

void leave(StepBuilder& step) {
    step.self = {};
    if (step.isWorker()) {
        step.state.pool.threads[step.thread].pc = PoolAction::RunWorkerUnlock;
    } else {
        callPool(step, AfterPool::notCalled, model::detail::finish);
        enterCall(step.model, step.state, step.thread);
    }
}

void addWorker(StepBuilder& step, bool core, AfterPool after) {
    using model::detail::Bound;
    callPool(step, after, [core](PoolStepBuilder& pool) {
        model::detail::addWorker(pool, core ? Bound::core : Bound::max, AfterAddWorker::finish);
    });
}

// onShutdown calls it with mainLock held, as in the pool only addWorkerFailed does.
void tryTerminate(StepBuilder& step, AfterPool after) {
    callPool(step, after, [after](PoolStepBuilder& pool) {
        model::detail::tryTerminate(pool, after == AfterPool::unlockShutdown
                                              ? AfterTryTerminate::addWorkerFailed
                                              : AfterTryTerminate::finish);
    });
}

void enterCall(const Model& model, State& state, int client) {
    const Call* const call = model.callOf(state, client);
    if (call == nullptr) {
        return;
    }
    Frame& frame = state.frames[client];
    frame.timer = call->timer;
    state.pool.threads[client].task = none;
    switch (call->kind) {
        case CallKind::schedule:
            frame.pc = Action::ScheduleReadClock;
            break;
        case CallKind::cancel:
            frame.pc = Action::CancelFuture;
            break;
        case CallKind::purge:
            frame.pc = Action::PurgeTimers;
            break;
        case CallKind::setPolicy:
            frame.pc = Action::SetPolicyStore;
            break;
        default:
            break;
    }
}

void appendInheritedSteps(const Model& model, const State& state, int thread,
                          std::vector<Step>& steps) {
    const PoolAction action = state.pool.threads[thread].pc;
    const bool seesDueTimers =
        action == PoolAction::GetTaskTake || action == PoolAction::DrainQueue;
    for (const model::Step& taken : seesDueTimers ? stepsOnDueTimers(model, state, thread)
                                                  : model.pool().successors(state.pool, thread)) {
        if (repeatsIdleRound(state, taken)) {
            continue;
        }
        steps.push_back(
            {.thread = thread, .inherited = action, .access = taken.access, .next = state});
        StepBuilder step(model, steps.back());
        step.state.pool = taken.next;
        step.self.hasTimedOutInVain = action == PoolAction::GetTaskCheckLastWorker &&
                                      taken.next.threads[thread].pc == PoolAction::GetTaskTake;
        dispatch(step, state.pool);
    }
}

}  // namespace tpe::model::timers
