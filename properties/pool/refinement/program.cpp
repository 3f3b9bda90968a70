#include "properties/pool/refinement/program.hpp"

#include <system_error>
#include <utility>

#include "impl/sim/describe.hpp"
#include "tpe/sim.hpp"

namespace tpe::refinement {
namespace {

using namespace std::chrono_literals;
using interpreter::Ending;
using interpreter::HookFailure;
using interpreter::TaskFailure;
using judging::Op;
using model::CallKind;
using model::Outcome;
using platform::optionIf;

// A worker may end by the exception of a task or a hook, or by failing to start its successor, and
// by nothing else.
void requireExpected(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const TaskFailure&) {
        // Expected: the scenario makes a task throw.
    } catch (const HookFailure&) {
        // Expected: the scenario makes a hook throw.
    } catch (const std::system_error&) {
        // Expected: the scenario makes a thread fail to start.
    } catch (...) {
        sim::require(false, "a worker ends by no stray exception: " + detail::messageOf(failure));
    }
}

bool isAHooks(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const HookFailure&) {
        return true;
    } catch (...) {
        return false;
    }
}

}  // namespace

// A task's callable. It reports if it is destroyed unrun.
class Program::Work {
public:
    Work(Program& program, int task) : program_(&program), task_(task) {}
    Work(Work&& other) noexcept
        : program_(other.program_),
          task_(other.task_),
          unrun_(std::exchange(other.unrun_, false)) {}

    ~Work() {
        if (unrun_) {
            program_->noteDropped(task_);
        }
    }

    void operator()() {
        unrun_ = false;
        program_->runTask(task_);
    }

private:
    Program* program_;
    int task_;
    bool unrun_ = true;
};

Program::Program(const Setup& setup, detail::World& world)
    : setup_(setup),
      world_(world),
      faultsLeft_(setup.scenario.faults),
      clients_(setup.scenario.threads.size()) {
    const model::Scenario& scenario = setup.scenario;
    std::vector<Task> tasks;
    for (int task = 0; task < std::ssize(scenario.tasks); ++task) {
        Task work = Work(*this, task);
        const bool isCancelled =
            scenario.tasks[tasks.size()].behaviour == model::TaskBehaviour::cancelled;
        tasks.push_back(isCancelled ? interpreter::asCancelled(std::move(work)) : std::move(work));
        environment_.tasks.push_back(tasks.back().id());
    }
    executor_.emplace(scenario.pool.core, scenario.pool.max, 1s, makeQueue(), makeOptions());
    executor_->allowCoreThreadTimeOut(scenario.pool.allowCoreThreadTimeOut);
    interpreter_.emplace(*executor_, std::move(tasks));
    fields_ = &detail::poolOf(*executor_).fields();
    workers_.watch(*fields_);

    world.threadStartFaults = scenario.faults.threadStart;
    for (int client = 0; client < std::ssize(clients_); ++client) {
        workers_.noteOutsider(world.spawn([this, client] { runClient(client); }), nextNumber_++);
    }
}

std::shared_ptr<BlockingQueue<Task>> Program::makeQueue() {
    const model::PoolSettings& pool = setup_.scenario.pool;
    if (setup_.queues == Queues::library) {
        return interpreter::queueFor(pool);
    }
    auto queue = std::make_shared<AtomicQueue>(pool, workers_, environment_);
    atomicQueue_ = queue.get();
    return queue;
}

PoolOptions Program::makeOptions() {
    const auto handler = [this, policy = interpreter::handlerFor(setup_.scenario.pool.policy)](
                             Task task, ThreadPoolExecutor& executor) {
        Caller& caller = *currentCaller();
        caller.inHandler = true;
        caller.handlerCallSite = environment_.callSite();
        policy(std::move(task), executor);
    };
    const auto terminated = [this] {
        runHook("terminated()", {.op = Op::terminated}, faultsLeft_.terminated);
    };
    const bool jdk = setup_.semantics == model::Semantics::jdk;
    PoolOptions options{.threadFactory = [this](Task body) { return newThread(std::move(body)); },
                        .handler = handler,
                        .terminated = terminated,
                        .uncaughtException = requireExpected,
                        .semantics = jdk ? Semantics::jdk : Semantics::repaired};
    if (faultsLeft_.beforeExecute > 0) {
        options.beforeExecute = [this](const Thread& /*thread*/, const Task& task) {
            runHook("beforeExecute",
                    {.op = Op::beforeExecute, .task = environment_.indexOf(task.id())},
                    faultsLeft_.beforeExecute);
        };
    }
    if (faultsLeft_.afterExecute > 0) {
        // The second call, with the hook's own exception, is no step.
        options.afterExecute = [this](const Task& /*task*/, const std::exception_ptr& failure) {
            if (!failure || !isAHooks(failure)) {
                runHook("afterExecute", {.op = Op::afterExecute}, faultsLeft_.afterExecute);
            }
        };
    }
    return options;
}

Thread Program::newThread(Task body) {
    const auto options = [this] {
        return optionIf(true) | optionIf(faultsLeft_.threadFactory > 0, platform::fail);
    };
    if (environment_.schedulingPoint("call the thread factory", options) == platform::fail) {
        --faultsLeft_.threadFactory;
        environment_.events.push_back({.op = Op::newThread, .outcome = Outcome::failed});
        return {};
    }
    environment_.events.push_back({.op = Op::newThread, .peer = nextNumber_});
    Thread made(std::move(body), "worker");
    workers_.noteMade(made, nextNumber_++);
    return made;
}

std::string Program::sourceOf(const detail::Event& event) const {
    const platform::Request& request = event.request;
    if (request.operation == platform::Operation::custom && !environment_.lastCallSite.empty()) {
        return environment_.lastCallSite;
    }
    // A thread's first step takes it as far as its first operation.
    const bool begins = request.operation == platform::Operation::begin;
    return detail::describe(begins ? world_.pending(event.move.thread).site : request.site);
}

Program::Caller*& Program::currentCaller() {
    return callers_[platform::currentThreadNumber()];
}

void Program::runClient(int client) {
    Client& self = clients_[static_cast<std::size_t>(client)];
    self.thread = Thread::currentThread();
    for (const model::Call& call : setup_.scenario.threads[static_cast<std::size_t>(client)]) {
        self.isInClose = call.closes();
        make(call);
        self.isInClose = false;
    }
}

void Program::make(const model::Call& call) {
    if (tearingDown_) {
        return;
    }
    Caller caller{call};
    currentCaller() = &caller;
    const detail::Finally leave([this] { currentCaller() = nullptr; });
    environment_.events.push_back({.op = Op::call, .call = &call});
    if (call.kind == CallKind::interrupt) {
        interruptClose(call.target);
        observe(caller, {});
    } else {
        observe(caller, interpreter_->make(call, 1h));
    }
}

void Program::observe(const Caller& caller, const interpreter::CallResult& result) {
    const Ending ending = result.ending;
    sim::require(ending != Ending::interrupted || tearingDown_, "the pool interrupts no client");
    if (ending == Ending::rejected) {
        refuse(Outcome::failed, caller);
    } else if (ending == Ending::returned && caller.inHandler && caller.hasDroppedItsTask) {
        refuse(Outcome::ok, caller);
    } else if (caller.call.closes()) {
        endClose();
    }
    for (const int task : result.takenBack) {
        environment_.events.push_back({.op = Op::giveBack, .task = task});
    }
    const bool isForfeit = (ending == Ending::threadDidNotStart || ending == Ending::hookThrew) &&
                           caller.hasDroppedItsTask;
    environment_.events.push_back({.op = ending == Ending::returned ? Op::returned : Op::threw,
                                   .task = isForfeit ? caller.call.task : model::none});
}

void Program::refuse(Outcome outcome, const Caller& caller) {
    environment_.schedulingPoint("reject or discard a task");
    environment_.events.push_back({.op = Op::refuse, .task = caller.call.task, .outcome = outcome});
    // execute() has returned by now, so the stack no longer shows it.
    environment_.lastCallSite = caller.handlerCallSite;
}

// The check and the flag are one step, so that the interrupt lands inside the call.
void Program::interruptClose(int client) {
    environment_.schedulingPoint("interrupt a thread in close");
    const Client& target = clients_[static_cast<std::size_t>(client)];
    const bool lands = target.isInClose && !mayBeWorking(client);
    environment_.events.push_back({.op = Op::interruptClose, .value = lands ? 1 : 0});
    if (lands) {
        detail::ThreadRecord& record = detail::ThreadRecord::of(target.thread);
        record.interruptFlag.poke(detail::Sleeper::lastingInterrupt);
        record.parker.unpark();
    }
}

// With the library's queues a thread can be stopped while it changes roles.
bool Program::mayBeWorking(int client) const {
    return std::ranges::any_of(workers_.members(), [&](const WorkerHistory::Member& member) {
        return member.number == client &&
               (setup_.queues == Queues::library || !member.record->employer.expired());
    });
}

// A worker's flag is the pool's.
void Program::endClose() {
    environment_.schedulingPoint("return from close");
    detail::ThreadRecord& record = detail::ThreadRecord::current();
    const bool isSet = record.employer.expired() && record.interruptFlag.peek() != 0;
    if (isSet) {
        record.interruptFlag.poke(0);
    }
    environment_.events.push_back({.op = Op::endClose, .value = isSet ? 1 : 0});
}

void Program::runHook(const char* label, judging::Event event, int& faultsLeft) {
    const auto options = [&] {
        return optionIf(true) | optionIf(faultsLeft > 0 && !tearingDown_, platform::fail);
    };
    const bool throws = environment_.schedulingPoint(label, options) == platform::fail;
    event.outcome = throws ? Outcome::failed : Outcome::ok;
    environment_.events.push_back(event);
    if (throws) {
        --faultsLeft;
        throw HookFailure();
    }
}

void Program::runTask(int task) {
    const model::TaskSpec& spec = setup_.scenario.tasks[static_cast<std::size_t>(task)];
    const model::TaskBehaviour behaviour = spec.behaviour;
    environment_.schedulingPoint("begin a task");
    environment_.events.push_back({.op = Op::begin, .task = task});

    Caller* const outer = std::exchange(currentCaller(), nullptr);
    for (const model::Call& call : spec.calls) {
        make(call);
    }
    currentCaller() = outer;

    const bool blocks = behaviour == model::TaskBehaviour::blocks;
    auto& flag = detail::Sleeper::current().interruptFlag;
    environment_.schedulingPoint("end a task", [&] { return optionIf(!blocks || flag.peek()); });
    if (blocks) {
        flag.poke(false);
    }
    environment_.events.push_back({.op = Op::end, .task = task});
    if (behaviour == model::TaskBehaviour::throws) {
        environment_.events.back().outcome = Outcome::failed;
        throw TaskFailure();
    }
}

// Only a policy, purge and close may drop a task. One that is dropped anywhere else gets no fate,
// and counts as lost.
void Program::noteDropped(int task) {
    Caller* const caller = currentCaller();
    if (caller == nullptr) {
        return;
    }
    const model::Call& call = caller->call;
    caller->hasDroppedItsTask |= call.kind == CallKind::execute && call.task == task;
    if (caller->inHandler || call.kind == CallKind::purge || call.kind == CallKind::close) {
        environment_.events.push_back({.op = Op::dropped, .task = task});
    }
}

int Program::beginClose() {
    workers_.noteOutsider(world_.spawn([this] { executor_->close(); }), nextNumber_);
    return nextNumber_++;
}

void Program::beginTeardown() {
    tearingDown_ = true;
    world_.spawn([this] {
        executor_->shutdownNow();
        for (const Client& client : clients_) {
            if (client.thread) {
                client.thread.interrupt();
            }
        }
        executor_->close();
    });
}

}  // namespace tpe::refinement
