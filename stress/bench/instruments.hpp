#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <vector>

#include "stress/bench/workload.hpp"

namespace tpe::bench {

using Clock = std::chrono::steady_clock;

// Counts the tasks that ran. Each thread has its own counter, so that counting costs no sharing.
class Tally {
public:
    static void count() {
        static thread_local Counter counter;
        counter.tasks.store(counter.tasks.load(std::memory_order_relaxed) + 1,
                            std::memory_order_release);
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

// Adds the percentiles of each task's own time.
Sample withPercentiles(Sample sample, std::vector<Clock::duration> times);

// What malloc has handed out, with its own overhead, and what was mapped without it.
double heapBytes();

inline void spinUntil(Clock::time_point end) {
    while (Clock::now() < end) {
    }
}

inline void spinFor(int nanos) {
    spinUntil(Clock::now() + std::chrono::nanoseconds(nanos));
}

}  // namespace tpe::bench
