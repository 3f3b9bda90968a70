// Runs a scenario file on real threads, under the repaired semantics.

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <system_error>

#include "properties/pool/interpreter/interpreter.hpp"
#include "stress/tsan/oracle.hpp"
#include "stress/tsan/pool_parts.hpp"
#include "stress/tsan/verdict.hpp"
#include "stress/tsan/workloads/workloads.hpp"

namespace tpe::stress {
namespace {

using namespace std::chrono_literals;

thread_local bool isClient = false;

class ScenarioRun {
public:
    ScenarioRun(Round& round, const model::Scenario& scenario)
        : scenario_(scenario),
          oracle_(static_cast<int>(scenario.tasks.size())),
          refusalsLeft_(scenario.faults.threadFactory),
          failedStartsLeft_(scenario.faults.threadStart),
          hookFaultsLeft_{scenario.faults.beforeExecute, scenario.faults.afterExecute,
                          scenario.faults.terminated},
          closers_(scenario.threads.size()),
          watched_(round.watchdog, buildPool(round.random), scenario.about),
          interpreter_(pool_, makeTasks(round.random)) {
        pool_.allowCoreThreadTimeOut(scenario.pool.allowCoreThreadTimeOut);
    }

    int run(Random& random) {
        std::atomic<std::size_t> nextClient{0};
        runTogether(static_cast<int>(scenario_.threads.size()), random, [&](Random& own) {
            isClient = true;
            const std::size_t client = nextClient.fetch_add(1, relaxed);
            for (const model::Call& call : scenario_.threads[client]) {
                if (own.oneIn(3)) {
                    Thread::sleep(own.shortTime());
                }
                const bool mayBeInterrupted = call.closes() && aCloseIsInterrupted_;
                if (mayBeInterrupted) {
                    setCloser(client, Thread::currentThread());
                }
                make(call, 10 * own.shortTime());
                if (mayBeInterrupted) {
                    setCloser(client, {});
                    Thread::interrupted();
                }
            }
        });

        isClosing_.store(true, relaxed);
        if (scenario_.faults == model::Faults{} && !aTaskCalls()) {
            awaitTrue([&] { return oracle_.isSettled() && !pool_.isTerminating(); });
        }
        // Expected: the scenario may make terminated() throw.
        static_cast<void>(interpreter_.make({.kind = model::CallKind::close}, 0s));
        return oracle_.audit();
    }

private:
    // A task that never runs never submits its own.
    [[nodiscard]] bool aTaskCalls() const {
        return !std::ranges::all_of(scenario_.tasks,
                                    [](const model::TaskSpec& task) { return task.calls.empty(); });
    }

    void make(const model::Call& call, Duration timeout) {
        using model::CallKind;
        if (call.kind == CallKind::shutdownNow || call.kind == CallKind::interrupt) {
            oracle_.allowInterrupts();
        }
        if (call.kind == CallKind::shutdownNow) {
            wasStopped_.store(true, relaxed);
        } else if (call.closes()) {
            isClosing_.store(true, relaxed);
        } else if (call.kind == CallKind::interrupt) {
            const std::scoped_lock locked(closersLock_);
            if (const Thread& closer = closers_[static_cast<std::size_t>(call.target)]) {
                closer.interrupt();
            }
            return;
        }
        std::optional<ExpectedDrops> drops;
        if (call.kind == CallKind::purge ||
            (call.kind == CallKind::close && aCloseIsInterrupted_)) {
            drops.emplace();
        }
        observe(call, interpreter_.make(call, timeout));
    }

    void setCloser(std::size_t client, Thread thread) {
        const std::scoped_lock locked(closersLock_);
        closers_[client] = std::move(thread);
    }

    // Each hook throws as often as it may.
    PoolOptions withHooks(PoolOptions options) {
        const auto throwIfLeft = [](std::atomic<int>& faultsLeft) {
            if (faultsLeft.fetch_sub(1, relaxed) > 0) {
                throw interpreter::HookFailure();
            }
        };
        if (scenario_.faults.beforeExecute > 0) {
            options.beforeExecute = [this](const Thread& /*thread*/, const Task& task) {
                if (hookFaultsLeft_.beforeExecute.fetch_sub(1, relaxed) > 0) {
                    recordsById_.at(task.id().value())->isVetoedByHook = true;
                    throw interpreter::HookFailure();
                }
            };
        }
        if (scenario_.faults.afterExecute > 0) {
            options.afterExecute = [=, this](const Task& /*task*/, const std::exception_ptr&) {
                throwIfLeft(hookFaultsLeft_.afterExecute);
            };
        }
        options.terminated = [=, this] { throwIfLeft(hookFaultsLeft_.terminated); };
        return options;
    }

    ThreadPoolExecutor buildPool(Random& random) {
        const auto factory = [this, salt = random.between(0, 3)](Task body) {
            if ((threadsAskedFor_.fetch_add(1, relaxed) + salt) % 4 < 2) {
                if (refusalsLeft_.fetch_sub(1, relaxed) > 0) {
                    return Thread();
                }
                // A real start cannot be made to fail for one pool, so the factory throws instead.
                if (failedStartsLeft_.fetch_sub(1, relaxed) > 0) {
                    throw std::system_error(EAGAIN, std::generic_category(), "a planned failure");
                }
            }
            return Thread(std::move(body));
        };
        const model::PoolSettings& settings = scenario_.pool;
        return {settings.core, settings.max, scenario_.timeouts ? random.shortTime() + 1us : 1h,
                interpreter::queueFor(settings),
                withHooks({.threadFactory = factory,
                           .handler = expectingDrops(interpreter::handlerFor(settings.policy)),
                           .uncaughtException = [](const std::exception_ptr& /*failure*/) {}})};
    }

    std::vector<Task> makeTasks(Random& random) {
        std::vector<Task> tasks;
        for (const model::TaskSpec& spec : scenario_.tasks) {
            Work work(*records_.emplace_back(&oracle_.open(random)));
            // Until it is submitted.
            records_.back()->mayBeDropped = aTaskCalls();
            Task task = [this, work = std::move(work), &calls = spec.calls,
                         behaviour = spec.behaviour](const std::stop_token& stop) {
                for (const model::Call& call : calls) {
                    make(call, 0s);
                }
                // Nobody would interrupt a client that runs the task itself.
                if (behaviour == model::TaskBehaviour::blocks && !isClient) {
                    awaitTrue([&] { return stop.stop_requested() || isReleased(); });
                }
                work();
                if (behaviour == model::TaskBehaviour::throws) {
                    throw interpreter::TaskFailure();
                }
            };
            const bool isCancelled = spec.behaviour == model::TaskBehaviour::cancelled;
            tasks.push_back(isCancelled ? interpreter::asCancelled(std::move(task))
                                        : std::move(task));
            recordsById_[tasks.back().id().value()] = records_.back();
        }
        return tasks;
    }

    void observe(const model::Call& call, const interpreter::CallResult& result) {
        using interpreter::Ending;
        require(result.ending != Ending::interrupted, "the pool interrupts no client");
        require(result.ending != Ending::threadDidNotStart || scenario_.faults.threadStart > 0,
                "threads start unless the scenario makes them fail");
        if (call.kind == model::CallKind::execute) {
            recordOf(call.task).wasRejected = result.ending == Ending::rejected;
            recordOf(call.task).mayBeDropped =
                result.ending == Ending::threadDidNotStart || result.ending == Ending::hookThrew;
        }
        for (const int task : result.takenBack) {
            recordOf(task).wasTakenBack = true;
        }
    }

    // After shutdownNow, a task that blocks must end by its interrupt.
    [[nodiscard]] bool isReleased() const {
        return isClosing_.load(relaxed) && !wasStopped_.load(relaxed);
    }

    TaskRecord& recordOf(int task) { return *records_[static_cast<std::size_t>(task)]; }

    const model::Scenario& scenario_;
    Oracle oracle_;
    std::vector<TaskRecord*> records_;
    std::map<std::uint64_t, TaskRecord*> recordsById_;
    std::atomic<int> threadsAskedFor_{0};
    std::atomic<int> refusalsLeft_;
    std::atomic<int> failedStartsLeft_;
    std::atomic<bool> wasStopped_{false};
    std::atomic<bool> isClosing_{false};
    struct {
        std::atomic<int> beforeExecute;
        std::atomic<int> afterExecute;
        std::atomic<int> terminated;
    } hookFaultsLeft_;
    const bool aCloseIsInterrupted_ = scenario_.makesCall(model::CallKind::interrupt);
    std::mutex closersLock_;
    // By client, while it is in close.
    std::vector<Thread> closers_;
    Watched<ThreadPoolExecutor> watched_;
    ThreadPoolExecutor& pool_ = watched_.pool;
    interpreter::Interpreter interpreter_;
};

}  // namespace

int runScenario(Round& round, const model::Scenario& scenario) {
    return ScenarioRun(round, scenario).run(round.random);
}

}  // namespace tpe::stress
