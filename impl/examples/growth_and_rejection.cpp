// A pool grows to its core size, then fills its queue, then grows to its maximum, then rejects.

#include <iostream>
#include <latch>
#include <tpe/tpe.hpp>

using namespace std::chrono_literals;

int main() {
    std::latch finish(1);
    tpe::ThreadPoolExecutor pool(3, 5, 5s, std::make_shared<tpe::ArrayBlockingQueue<tpe::Task>>(5));

    for (int task = 1; task <= 11; ++task) {
        try {
            pool.execute([&] { finish.wait(); });
            std::cout << "task " << task << ": pool size " << pool.getPoolSize() << ", queue size "
                      << pool.getQueue().size() << '\n';
        } catch (const tpe::RejectedExecutionException&) {
            std::cout << "task " << task << ": rejected\n";
        }
    }

    finish.count_down();
    pool.close();
    std::cout << pool.getCompletedTaskCount() << " tasks completed\n";
}
