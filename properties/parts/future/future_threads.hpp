#pragma once

#include <optional>
#include <vector>

#include "impl/sim/world.hpp"
#include "model/future/model.hpp"
#include "model/future/state.hpp"
#include "tpe/future_task.hpp"
#include "tpe/thread_pool_executor.hpp"

namespace tpe::parts {

// A futures scenario as code: real FutureTasks, a simulated thread for each client and, for the
// worker, a real pool. Destroy it only after all threads have ended.
class FutureThreads {
public:
    // The labels of the scheduling points that are the scenario's own.
    static constexpr std::string_view endOfCallable = "end a callable";
    static constexpr std::string_view nextTask = "go on to the next task";
    static constexpr std::string_view dropOfTask = "drop a task";
    static constexpr std::string_view interruptOfClient = "interrupt a client";

    // A thread of the model.
    struct Actor {
        int simulated = engine::noThread;
        Thread thread;
        // How many of its calls have ended, and how the last of them did.
        std::size_t call = 0;
        model::future::Reply reply;
    };

    FutureThreads(const model::future::FutureModel& model, detail::World& world);
    FutureThreads(const FutureThreads&) = delete;
    FutureThreads& operator=(const FutureThreads&) = delete;

    void beginTeardown();

    [[nodiscard]] const Actor& actor(int thread) const {
        return actors_[static_cast<std::size_t>(thread)];
    }
    // The model's number for a simulated thread, if it has one.
    [[nodiscard]] std::optional<int> numberOf(int simulated) const;
    [[nodiscard]] const detail::FutureCore& core(int future) const;

private:
    Actor& enlist(int thread);
    void runClient(int client);
    void startWorker();
    model::future::Reply make(const model::future::FutureCall& call, int client);
    int callCallable(model::TaskBehaviour behaviour) const;

    const model::future::FutureScenario& scenario_;
    model::Semantics semantics_;
    detail::World& world_;
    std::vector<Actor> actors_;
    std::vector<FutureTask<int>> futures_;
    // One for each future, so that the end of no other task of its is the end of its last.
    std::vector<Task> lastTasks_;
    std::optional<ThreadPoolExecutor> pool_;
    bool isTearingDown_ = false;
};

}  // namespace tpe::parts
