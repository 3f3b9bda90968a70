#include "stress/bench/instruments.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace tpe::bench {
namespace {

using namespace std::chrono_literals;

struct Counters {
    std::mutex lock;
    std::vector<const std::atomic<std::int64_t>*> live;
    std::int64_t ofEndedThreads = 0;
};

// Never destroyed: oneTBB's threads outlive main().
Counters& counters = *new Counters;

}  // namespace

Tally::Counter::Counter() {
    const std::lock_guard locked(counters.lock);
    counters.live.push_back(&tasks);
}

Tally::Counter::~Counter() {
    const std::lock_guard locked(counters.lock);
    std::erase(counters.live, &tasks);
    counters.ofEndedThreads += tasks.load();
}

std::int64_t Tally::total() {
    const std::lock_guard locked(counters.lock);
    std::int64_t sum = counters.ofEndedThreads;
    for (const std::atomic<std::int64_t>* tasks : counters.live) {
        sum += tasks->load(std::memory_order_acquire);
    }
    return sum;
}

void Tally::await(std::int64_t tasks) const {
    const auto deadline = Clock::now() + 2min;
    while (total() - start_ < tasks && Clock::now() < deadline) {
        std::this_thread::sleep_for(200us);
    }
    if (const std::int64_t ran = total() - start_; ran != tasks) {
        throw WrongResult(std::to_string(ran) + " tasks ran, of " + std::to_string(tasks));
    }
}

std::chrono::nanoseconds Stopwatch::cpuTime() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Sample Stopwatch::per(std::int64_t tasks) const {
    const auto each = [&](std::chrono::nanoseconds time) {
        return static_cast<double>(time.count()) / static_cast<double>(tasks);
    };
    return {tasks, each(Clock::now() - wallStart_), each(cpuTime() - cpuStart_)};
}

Sample withPercentiles(Sample sample, std::vector<Clock::duration> times) {
    std::ranges::sort(times);
    const auto atPermille = [&](std::size_t permille) {
        return static_cast<double>(times[times.size() * permille / 1000].count());
    };
    sample.p50Nanos = atPermille(500);
    sample.p99Nanos = atPermille(990);
    sample.p999Nanos = atPermille(999);
    return sample;
}

double heapBytes() {
    // The sixth figure counts all private, writable pages: malloc's arenas, and any other mapping.
    std::array<double, 6> pages{};
    std::ifstream figures("/proc/self/statm");
    for (double& figure : pages) {
        figures >> figure;
    }
    const struct mallinfo2 heap = mallinfo2();
    return pages.back() * getpagesize() - static_cast<double>(heap.fordblks);
}

}  // namespace tpe::bench
