#pragma once

#include <cstddef>
#include <deque>
#include <memory>

#include "tpe/executor.hpp"
#include "tpe/platform/seam.hpp"
#include "tpe/task.hpp"
#include "tpe/thread.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

class Pool;

// Asio's handlers on their way into a pool; the part of <tpe/asio.hpp> that needs no Boost.
//
// Asio cannot take a refusal. It posts from destructors, and a strand whose one task is refused or
// discarded never runs again. So handlers wait here, in order, and the pool gets a turn for each: a
// task that runs the oldest. When the pool is full, a feeder thread waits for room for the surplus.
// After a shutdown the workers fetch turns for it themselves, and close() runs what they leave.
class HandlerQueue : public std::enable_shared_from_this<HandlerQueue> {
public:
    // Asio's execution context, which holds what waits in strands and for timers and sockets.
    class Context {
    public:
        virtual ~Context() = default;
        virtual void destroyHandlers() = 0;
    };
    using MakeContext = std::unique_ptr<Context> (*)();

    // The queue of the pool that `executor` is or wraps. Throws std::invalid_argument if none.
    static std::shared_ptr<HandlerQueue> of(Executor& executor, MakeContext makeContext);

    HandlerQueue(std::weak_ptr<Pool> pool, std::unique_ptr<Context> context);

    [[nodiscard]] Context& context() const { return *context_; }
    [[nodiscard]] bool isOnThreadOfPool() const;

    // Neither waits nor runs the handler, and throws only std::bad_alloc.
    void post(Task handler);

    // For a worker that has nothing else to do. Empty if no handler waits.
    Task extraTurn();

    // For shutdownNow(): from now on, a handler without a turn is destroyed.
    void stop() { isStopped_.store(true); }
    // For a pool that has terminated. The second is for a thread that may be the context's own.
    void close();
    void closeInBackground() noexcept;

private:
    class Turn;

    void runTurn();
    void loseTurn() noexcept;
    void runHandler(Task handler) const;
    void discard(Task handler) const;
    void startFeeder() noexcept;
    void feed();
    void finish();

    // These need the lock held.
    Task takeOldest();
    [[nodiscard]] bool hasSurplus() const { return handlers_.size() > waitingTurns_; }

    const std::weak_ptr<Pool> pool_;
    const std::unique_ptr<Context> context_;
    platform::Atomic<bool> isStopped_{false};
    platform::Atomic<bool> isClosing_{false};

    platform::Mutex lock_;
    std::deque<Task> handlers_;
    std::size_t waitingTurns_ = 0;
    Thread feeder_;
    bool isFeeding_ = false;
    bool isClosed_ = false;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
