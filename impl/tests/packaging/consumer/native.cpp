#include <cstdio>
#include <tpe/tpe.hpp>

using namespace std::chrono_literals;

int main() {
    tpe::ThreadPoolExecutor pool(1, 2, 5s, std::make_shared<tpe::ArrayBlockingQueue<tpe::Task>>(5));
    const tpe::Future<int> answer = pool.submit([] { return 42; });
    pool.shutdown();
    // An exception that is thrown inside the library must be caught outside it.
    try {
        pool.execute([] {});
    } catch (const tpe::RejectedExecutionException&) {
        std::printf("the answer is %d\n", answer.get());
    }
}
