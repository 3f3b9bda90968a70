// A task calls exit() on a thread that no pool started, while a static pool's task waits for it.

#include <cstdio>
#include <cstdlib>

#include "tpe/executors.hpp"
#include "tpe/future_task.hpp"

int main() {
    static auto waiting = tpe::Executors::newFixedThreadPool(1);
    tpe::FutureTask<void> exiting([] {
        std::puts("exiting");
        std::exit(0);
    });
    waiting.execute([exiting] { exiting.get(); });
    exiting.run();
    return 1;
}
