// A static pool drains after main has returned, when the main thread's thread_local data is gone.

#include <cstdio>

#include "tpe/executors.hpp"

namespace {

tpe::ThreadPoolExecutor pool = tpe::Executors::newFixedThreadPool(1);

}  // namespace

int main() {
    pool.submit([] { std::puts("during main"); }).get();
    pool.execute([] {
        while (!pool.isShutdown()) {
            tpe::Thread::sleep(std::chrono::milliseconds(1));
        }
        std::puts("during the destructor");
    });
    pool.execute([] { std::puts("queued behind it"); });
}
