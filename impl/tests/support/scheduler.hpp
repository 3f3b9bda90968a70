#pragma once

// What the tests of the scheduled pool share. They use few types of task, since each costs compile
// time.

#include <array>
#include <functional>
#include <vector>

#include "support/scoped.hpp"
#include "support/waiting.hpp"
#include "tpe/scheduled_thread_pool_executor.hpp"

namespace tpe::testing {

using namespace std::chrono_literals;

using Scheduler = Scoped<ScheduledThreadPoolExecutor>;
using Job = std::function<void()>;

inline const Job idle = [] {};

inline Job noting(std::vector<int>& order, int number) {
    return [&order, number] { order.push_back(number); };
}

inline Thread noThreads(const Task& /*body*/) {
    return {};
}

using PeriodicStart = ScheduledFuture<void> (*)(ScheduledExecutorService&, const Job&, Duration,
                                                Duration);

inline constexpr std::array<PeriodicStart, 2> periodicStarts{
    [](ScheduledExecutorService& pool, const Job& job, Duration delay, Duration period) {
        return pool.scheduleAtFixedRate(job, delay, period);
    },
    [](ScheduledExecutorService& pool, const Job& job, Duration delay, Duration period) {
        return pool.scheduleWithFixedDelay(job, delay, period);
    },
};

}  // namespace tpe::testing
