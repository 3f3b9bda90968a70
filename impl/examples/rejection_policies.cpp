// What each policy does with task C, when A occupies the only worker and B fills the queue.

#include <iostream>
#include <latch>
#include <tpe/tpe.hpp>

using namespace std::chrono_literals;

namespace {

void overload(const char* name, tpe::RejectedExecutionHandler policy, std::latch& finishA) {
    std::cout << name << ':';
    tpe::ThreadPoolExecutor pool(1, 1, 0s, std::make_shared<tpe::ArrayBlockingQueue<tpe::Task>>(1),
                                 {.handler = std::move(policy)});
    pool.execute([&] {
        finishA.wait();
        std::cout << " A";
    });
    pool.execute([] { std::cout << " B"; });
    try {
        pool.execute([] { std::cout << " C"; });
    } catch (const tpe::RejectedExecutionException&) {
        std::cout << " (C throws)";
    }
    if (!finishA.try_wait()) {
        finishA.count_down();
    }
    pool.close();
    std::cout << '\n';
}

template <class Policy>
void overloadWith(const char* name) {
    std::latch finishA(1);
    overload(name, Policy{}, finishA);
}

}  // namespace

int main() {
    overloadWith<tpe::AbortPolicy>("abort");
    overloadWith<tpe::CallerRunsPolicy>("caller runs");
    overloadWith<tpe::DiscardPolicy>("discard");
    overloadWith<tpe::DiscardOldestPolicy>("discard oldest");

    // Your own policy is any callable. This one makes the caller wait for room. A task that is put
    // in the queue directly starts no worker, so it suits a pool whose core workers stay.
    std::latch finishA(1);
    const auto logAndBlock = [&](tpe::Task task, tpe::ThreadPoolExecutor& pool) {
        if (pool.isShutdown()) {
            throw tpe::RejectedExecutionException("the pool is shut down");
        }
        std::cout << " (C waits)";
        finishA.count_down();
        pool.getQueue().put(std::move(task));
    };
    overload("log and block", logAndBlock, finishA);
}
