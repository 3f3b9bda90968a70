#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "impl/sim/world.hpp"
#include "pool/pool.hpp"
#include "properties/pool/interpreter/interpreter.hpp"
#include "properties/pool/refinement/atomic_queue.hpp"
#include "properties/pool/refinement/setup.hpp"
#include "tpe/thread_pool_executor.hpp"

namespace tpe::refinement {

// A scenario as code: a real ThreadPoolExecutor, and a simulated thread for each client. Client i
// is thread i. Destroy it only after all threads have ended.
class Program {
public:
    Program(const Setup& setup, detail::World& world);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    // Adds a thread, and returns its number.
    int beginClose();
    // Adds one that ends the run by force, from whatever state it is in.
    void beginTeardown();

    [[nodiscard]] const detail::PoolFields& pool() const { return *fields_; }
    [[nodiscard]] WorkerHistory& workers() { return workers_; }
    [[nodiscard]] Environment& environment() { return environment_; }
    [[nodiscard]] const Environment& environment() const { return environment_; }
    // Null under Queues::library.
    [[nodiscard]] const AtomicQueue* atomicQueue() const { return atomicQueue_; }

    // The source line of the latest event, as "execute.cpp:39". After findCallSites(), a step of
    // the queue, a task or a hook has the line on which the pool called it.
    [[nodiscard]] std::string sourceOf(const detail::Event& event) const;
    void findCallSites() { environment_.findsCallSites = true; }

private:
    class Work;

    // A call that a client or a task is making.
    struct Caller {
        const model::Call& call;
        bool inHandler = false;
        bool hasDroppedItsTask = false;
        std::string handlerCallSite{};
    };

    struct Client {
        Thread thread;
        bool isInClose = false;
    };

    std::shared_ptr<BlockingQueue<Task>> makeQueue();
    PoolOptions makeOptions();
    Thread newThread(Task body);

    void runClient(int client);
    void make(const model::Call& call);
    void observe(const Caller& caller, const interpreter::CallResult& result);
    void refuse(model::Outcome outcome, const Caller& caller);
    void interruptClose(int client);
    [[nodiscard]] bool mayBeWorking(int client) const;
    void endClose();
    void runHook(const char* label, judging::Event event, int& faultsLeft);
    // Of the running thread. Null outside a call, and in a task between its calls.
    Caller*& currentCaller();
    void runTask(int task);
    void noteDropped(int task);

    const Setup& setup_;
    detail::World& world_;
    Environment environment_;
    model::Faults faultsLeft_;
    int nextNumber_ = 0;
    bool tearingDown_ = false;
    std::vector<Client> clients_;
    std::map<int, Caller*> callers_;
    AtomicQueue* atomicQueue_ = nullptr;
    std::optional<ThreadPoolExecutor> executor_;
    std::optional<interpreter::Interpreter> interpreter_;
    const detail::PoolFields* fields_ = nullptr;
    // It holds threads that never started, and so their share of the pool.
    WorkerHistory workers_;
};

}  // namespace tpe::refinement
