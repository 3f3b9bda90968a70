#pragma once

#include <string>

#include "sim/world.hpp"

namespace tpe::inline on_sim::detail {

// "file.cpp:12"
std::string describe(const platform::Site& site);
// "compare-and-set at file.cpp:12"
std::string describe(const platform::Request& request);
// "thread 2 (pool-1-thread-1)"
std::string describeThread(const World& world, int thread);
// A line for each thread that has not ended: who waits for what, and where.
std::string describeLiveThreads(const World& world);

}  // namespace tpe::inline on_sim::detail
