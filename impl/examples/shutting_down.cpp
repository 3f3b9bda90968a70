// An orderly shutdown, and a forced one when that takes too long.

#include <iostream>
#include <latch>
#include <tpe/tpe.hpp>

using namespace std::chrono_literals;

int main() {
    std::latch started(1);
    auto pool = tpe::Executors::newFixedThreadPool(1);
    pool.execute([] { std::cout << "the first task is done\n"; });
    pool.execute([&] {
        started.count_down();
        try {
            tpe::Thread::sleep(1h);
        } catch (const tpe::InterruptedException&) {
            std::cout << "the second task is interrupted\n";
        }
    });
    const tpe::Future<int> third = pool.submit([] { return 3; });
    started.wait();

    pool.shutdown();
    if (!pool.awaitTermination(50ms)) {
        std::cout << "still busy after 50 ms\n";
        const std::vector<tpe::Task> unrun = pool.shutdownNow();
        pool.awaitTermination(1min);
        std::cout << unrun.size() << " task never started\n";
    }
    std::cout << std::boolalpha << "its future is cancelled: " << third.isCancelled() << '\n'
              << "the pool is terminated: " << pool.isTerminated() << '\n';
}
