#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "stress/bench/workload.hpp"

namespace tpe::bench {

using Clock = std::chrono::steady_clock;

// Counts the tasks that ran. Each thread has its own counter, so that counting costs no sharing.
class Tally {
public:
    static void count() {
        static thread_local Counter counter;
        counter.tasks.store(counter.tasks.load(std::memory_order_relaxed) + 1,
                            std::memory_order_relaxed);
    }

    // Waits until `tasks` have run since this object was made. Throws if fewer or more do.
    void await(std::int64_t tasks) const;

private:
    struct alignas(128) Counter {
        Counter();
        ~Counter();

        std::atomic<std::int64_t> tasks{0};
    };

    static std::int64_t total();

    std::int64_t start_ = total();
};

// Wall time, and the CPU time of the whole process.
class Stopwatch {
public:
    [[nodiscard]] Sample per(std::int64_t tasks) const;

private:
    static std::chrono::nanoseconds cpuTime();

    Clock::time_point wallStart_ = Clock::now();
    std::chrono::nanoseconds cpuStart_ = cpuTime();
};

// What malloc has handed out, with its own overhead.
double heapBytes();

inline void spinFor(int nanos) {
    for (const auto end = Clock::now() + std::chrono::nanoseconds(nanos); Clock::now() < end;) {
    }
}

}  // namespace tpe::bench
