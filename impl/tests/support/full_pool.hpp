#pragma once

#include <string>
#include <utility>

#include "support/pools.hpp"

namespace tpe::testing {

// Its one worker is held, and tasks that write "a", "b" and so on fill its queue.
struct FullPool {
    FullPool(const PoolOptions& options, int capacity, RejectedExecutionHandler handler)
        : pool(1, 1, 0s, capacity == 0 ? handoffQueue() : boundedQueue(capacity), options) {
        pool.setRejectedExecutionHandler(std::move(handler));
        pool.execute([this] { gate.passUninterruptibly(); });
        gate.awaitArrivals(1);
        for (int queued = 0; queued < capacity; ++queued) {
            const auto letter = static_cast<char>('a' + queued);
            pool.execute([this, letter] { journal.write({letter}); });
        }
    }
    FullPool(const FullPool&) = delete;
    FullPool& operator=(const FullPool&) = delete;
    ~FullPool() { gate.open(); }

    void execute(const char* word) { pool.execute(journal.writer(word)); }

    // The words of the tasks that ran.
    std::string finish() {
        gate.open();
        pool.close();
        return journal.text();
    }

    Gate gate;
    Journal journal;
    TestPool pool;
};

}  // namespace tpe::testing
