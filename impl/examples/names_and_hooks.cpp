// A thread factory with its own names, and hooks that time each task.

#include <atomic>
#include <iostream>
#include <tpe/tpe.hpp>

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

namespace {

// Both hooks run on the task's own worker.
thread_local Clock::time_point taskStart;

}  // namespace

int main() {
    std::atomic<int> threads{0};
    tpe::PoolOptions options;
    options.threadFactory = [&](tpe::Task body) {
        return tpe::Thread(std::move(body), "importer-" + std::to_string(++threads));
    };
    options.beforeExecute = [](tpe::Thread& thread, tpe::Task& /*task*/) {
        std::cout << thread.getName() << " starts a task\n";
        taskStart = Clock::now();
    };
    options.afterExecute = [](tpe::Task& /*task*/, const std::exception_ptr& failure) {
        const bool wasSlow = Clock::now() - taskStart >= 20ms;
        std::cout << (failure   ? "  it threw"
                      : wasSlow ? "  it took 20 ms or more"
                                : "  it was quick")
                  << '\n';
    };
    options.terminated = [] { std::cout << "terminated\n"; };
    options.uncaughtException = [](const std::exception_ptr& /*failure*/) {};

    auto pool = tpe::Executors::newFixedThreadPool(1, options);
    pool.execute([] { tpe::Thread::sleep(25ms); });
    // An exception that escapes from a task ends its thread, and the factory makes another.
    pool.execute([] { throw std::runtime_error("bad row"); });
    pool.execute([] { tpe::Thread::sleep(25ms); });
}
