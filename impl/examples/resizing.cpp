// A busy pool follows new sizes at once as it grows, and task by task as it shrinks.

#include <iostream>
#include <latch>
#include <tpe/tpe.hpp>

using namespace std::chrono_literals;

int main() {
    std::latch fiveAreRunning(5);
    std::latch finish(1);
    auto pool = tpe::Executors::newFixedThreadPool(2);
    const auto show = [&](const char* when) {
        std::cout << when << ": pool size " << pool.getPoolSize() << ", queue size "
                  << pool.getQueue().size() << '\n';
    };
    for (int task = 0; task < 5; ++task) {
        pool.execute([&] {
            fiveAreRunning.count_down();
            finish.wait();
        });
    }
    show("at first");

    // The core may never exceed the maximum: raise the maximum first, and lower it last.
    pool.setMaximumPoolSize(5);
    pool.setCorePoolSize(5);
    fiveAreRunning.wait();
    show("grown");

    pool.setCorePoolSize(1);
    pool.setMaximumPoolSize(1);
    show("told to shrink");

    finish.count_down();
    while (pool.getPoolSize() > 1) {
        tpe::Thread::sleep(1ms);
    }
    show("after the tasks");
}
