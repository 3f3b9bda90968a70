#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "impl/sim/world.hpp"
#include "model/timers/model.hpp"
#include "properties/parts/timers/atomic_timer_queue.hpp"
#include "properties/pool/refinement/worker_history.hpp"
#include "scheduled/scheduled_pool.hpp"
#include "tpe/scheduled_thread_pool_executor.hpp"

namespace tpe::parts::timers {

// A scheduler's scenario as code: a real ScheduledThreadPoolExecutor, a simulated thread for each
// client, and then one that moves the clock. Destroy it only after all threads have ended.
class SchedulerCode {
public:
    static constexpr std::chrono::seconds tick{1};

    // What has become of one timer.
    struct Timer {
        // Null until the pool has queued or rejected it.
        const detail::FutureCore* core = nullptr;
        ScheduledFuture<void> future{};
        bool isScheduled = false;
        bool isRejected = false;
        // A task that is rejected or handed back is kept, since its end would cancel its future.
        Task kept{};
    };

    SchedulerCode(const model::timers::Model& model, detail::World& world);
    SchedulerCode(const SchedulerCode&) = delete;
    SchedulerCode& operator=(const SchedulerCode&) = delete;

    void beginTeardown();

    [[nodiscard]] const detail::ScheduledPool& pool() const { return *pool_; }
    [[nodiscard]] const AtomicTimerQueue& queue() const { return *queue_; }
    [[nodiscard]] const Timer& timer(int index) const { return timers_[index]; }
    [[nodiscard]] int callsMadeBy(int client) const { return callsMade_[client]; }
    // The number that the factory's next thread will get.
    [[nodiscard]] int nextNumber() const { return nextNumber_; }
    [[nodiscard]] refinement::Environment& environment() { return environment_; }
    [[nodiscard]] const refinement::Environment& environment() const { return environment_; }
    [[nodiscard]] refinement::WorkerHistory& workers() { return workers_; }
    [[nodiscard]] const refinement::WorkerHistory& workers() const { return workers_; }

private:
    struct Executor : ScheduledThreadPoolExecutor {
        explicit Executor(std::shared_ptr<detail::ScheduledPool> pool)
            : ScheduledThreadPoolExecutor(std::move(pool)) {}
    };

    PoolOptions makeOptions();
    int noteTask(const Task& task);
    void runClient(int client);
    void make(const model::timers::Call& call);
    void schedule(int index);
    void cancel(Timer& timer);
    void setPolicy(model::timers::Policy policy, bool value);
    void runTimer(int index);
    void runClock();

    const model::timers::Model& model_;
    detail::World& world_;
    refinement::Environment environment_;
    model::Table<int, model::maxClients> callsMade_;
    int nextNumber_ = 0;
    bool isTearingDown_ = false;
    std::shared_ptr<AtomicTimerQueue> queue_;
    std::shared_ptr<detail::ScheduledPool> pool_;
    Executor executor_;
    model::Table<Timer, model::timers::maxTimers> timers_;
    refinement::WorkerHistory workers_;
};

}  // namespace tpe::parts::timers
