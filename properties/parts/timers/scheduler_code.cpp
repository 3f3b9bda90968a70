#include "properties/parts/timers/scheduler_code.hpp"

#include <utility>

#include "impl/sim/describe.hpp"
#include "properties/pool/interpreter/interpreter.hpp"
#include "tpe/detail/future_runner.hpp"
#include "tpe/sim.hpp"

namespace tpe::parts::timers {

using judging::Op;
using model::Outcome;
using model::timers::Policy;

SchedulerCode::SchedulerCode(const model::timers::Model& model, detail::World& world)
    : model_(model),
      world_(world),
      queue_(std::make_shared<AtomicTimerQueue>(environment_,
                                                [this](const Task& task) { noteTask(task); })),
      pool_(std::make_shared<detail::ScheduledPool>(model.scenario().core, queue_, makeOptions())),
      executor_(pool_) {
    const model::timers::Scenario& scenario = model.scenario();
    environment_.tasks.resize(scenario.timers.size());
    executor_.allowCoreThreadTimeOut(scenario.allowCoreThreadTimeOut);
    for (int index = 0; index < model::timers::policyCount; ++index) {
        setPolicy(static_cast<Policy>(index), scenario.policies.isOn[index]);
    }
    workers_.watch(pool_->fields());
    for (int client = 0; client < std::ssize(scenario.threads); ++client) {
        workers_.noteOutsider(world.spawn([this, client] { runClient(client); }), nextNumber_++);
    }
    workers_.noteOutsider(world.spawn([this] { runClock(); }), nextNumber_++);
}

PoolOptions SchedulerCode::makeOptions() {
    const auto newThread = [this](Task body) {
        environment_.schedulingPoint("call the thread factory");
        environment_.events.push_back({.op = Op::newThread});
        Thread made(std::move(body), "worker");
        workers_.noteMade(made, nextNumber_++);
        return made;
    };
    const auto reject = [this](Task task, ThreadPoolExecutor& /*executor*/) {
        const int index = noteTask(task);
        environment_.schedulingPoint("reject a timer");
        environment_.events.push_back(
            {.op = Op::refuse, .task = index, .outcome = Outcome::failed});
        timers_[index].kept = std::move(task);
        throw RejectedExecutionException("the scheduler is shut down");
    };
    const auto terminated = [this] {
        environment_.schedulingPoint("terminated()");
        environment_.events.push_back({.op = Op::terminated});
    };
    const auto uncaught = [](const std::exception_ptr& failure) {
        sim::require(false, "no worker ends by an exception: " + detail::messageOf(failure));
    };
    const bool isJdk = model_.pool().semantics() == model::Semantics::jdk;
    return {.threadFactory = newThread,
            .handler = reject,
            .terminated = terminated,
            .uncaughtException = uncaught,
            .semantics = isJdk ? Semantics::jdk : Semantics::repaired};
}

// A task is first seen on the client that schedules it.
int SchedulerCode::noteTask(const Task& task) {
    if (const int known = environment_.indexOf(task.id()); known != model::none) {
        return known;
    }
    const int client = refinement::platform::currentThreadNumber();
    const auto& calls = model_.scenario().threads.at(static_cast<std::size_t>(client));
    const int index = calls.at(static_cast<std::size_t>(callsMade_[client])).timer;
    environment_.tasks.at(static_cast<std::size_t>(index)) = task.id();
    timers_[index].core = &detail::TaskAccess::futureRunnerOf(task)->future();
    return index;
}

void SchedulerCode::runClient(int client) {
    for (const auto& call : model_.scenario().threads[static_cast<std::size_t>(client)]) {
        if (isTearingDown_) {
            return;
        }
        make(call);
        ++callsMade_[client];
    }
}

void SchedulerCode::make(const model::timers::Call& call) {
    using model::timers::CallKind;
    switch (call.kind) {
        case CallKind::schedule:
            return schedule(call.timer);
        case CallKind::cancel:
            return cancel(timers_[call.timer]);
        case CallKind::purge:
            return executor_.purge();
        case CallKind::setPolicy:
            return setPolicy(call.policy, call.value);
        case CallKind::shutdown:
            return executor_.shutdown();
        case CallKind::shutdownNow:
            for (Task& task : executor_.shutdownNow()) {
                const int index = noteTask(task);
                timers_[index].kept = std::move(task);
            }
            return;
        case CallKind::setCorePoolSize:
            return executor_.setCorePoolSize(call.size);
        case CallKind::allowCoreThreadTimeOut:
            return executor_.allowCoreThreadTimeOut(call.value);
        case CallKind::prestartCoreThread:
            executor_.prestartCoreThread();
            return;
    }
}

void SchedulerCode::schedule(int index) {
    using model::timers::Repeat;
    const model::timers::TimerSpec& spec = model_.timer(index);
    const auto body = [this, index] { runTimer(index); };
    Timer& timer = timers_[index];
    try {
        if (spec.repeat == Repeat::atFixedRate) {
            timer.future =
                executor_.scheduleAtFixedRate(body, spec.delay * tick, spec.period * tick);
        } else if (spec.repeat == Repeat::withFixedDelay) {
            timer.future =
                executor_.scheduleWithFixedDelay(body, spec.delay * tick, spec.period * tick);
        } else {
            timer.future = executor_.schedule(body, spec.delay * tick);
        }
    } catch (const RejectedExecutionException&) {
        timer.isRejected = true;
    }
    timer.isScheduled = true;
}

void SchedulerCode::cancel(Timer& timer) {
    environment_.schedulingPoint("cancel a timer", [&] {
        return refinement::platform::optionIf(timer.isScheduled || isTearingDown_);
    });
    if (timer.isScheduled && !timer.isRejected) {
        timer.future.cancel(false);
    }
}

void SchedulerCode::setPolicy(Policy policy, bool value) {
    switch (policy) {
        case Policy::continuePeriodic:
            return executor_.setContinueExistingPeriodicTasksAfterShutdownPolicy(value);
        case Policy::executeDelayed:
            return executor_.setExecuteExistingDelayedTasksAfterShutdownPolicy(value);
        case Policy::removeOnCancel:
            return executor_.setRemoveOnCancelPolicy(value);
    }
}

void SchedulerCode::runTimer(int index) {
    environment_.schedulingPoint("begin a task");
    environment_.events.push_back({.op = Op::begin, .task = index});
    environment_.schedulingPoint("end a task");
    environment_.events.push_back({.op = Op::end, .task = index});
    if (model_.timer(index).throws) {
        environment_.events.back().outcome = Outcome::failed;
        throw interpreter::TaskFailure();
    }
}

void SchedulerCode::runClock() {
    for (int ticks = 0; ticks < model_.scenario().ticks && !isTearingDown_; ++ticks) {
        environment_.schedulingPoint("tick");
        world_.advanceTime(tick);
    }
}

void SchedulerCode::beginTeardown() {
    isTearingDown_ = true;
    world_.spawn([this] {
        executor_.shutdownNow();
        executor_.close();
    });
}

}  // namespace tpe::parts::timers
