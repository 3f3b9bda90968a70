// exit() in a task destroys a static pool on its own worker, which must not wait for itself.

#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "tpe/executors.hpp"

int main() {
    static tpe::ThreadPoolExecutor pool = tpe::Executors::newFixedThreadPool(1);
    static std::atomic<bool> mainHasLetGo{false};
    pool.execute([] {
        while (!mainHasLetGo) {
            tpe::Thread::sleep(std::chrono::milliseconds(1));
        }
        std::puts("exiting");
        std::exit(0);
    });
    mainHasLetGo = true;
    tpe::Thread::sleep(tpe::Duration::max());
    return 1;
}
