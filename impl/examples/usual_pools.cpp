// The four pools that Executors makes. Each destructor waits for its pool's tasks.

#include <iostream>
#include <latch>
#include <tpe/tpe.hpp>

using namespace std::chrono_literals;

namespace {

void fixedPool() {
    auto pool = tpe::Executors::newFixedThreadPool(3);
    std::vector<tpe::Future<int>> squares;
    for (int number = 1; number <= 5; ++number) {
        squares.push_back(pool.submit([number] { return number * number; }));
    }
    std::cout << "fixed:";
    for (const tpe::Future<int>& square : squares) {
        std::cout << ' ' << square.get();
    }
    std::cout << " from " << pool.getPoolSize() << " threads\n";
}

// Tasks run in order and one at a time, so they need no lock.
void singleThread() {
    std::string word;
    auto single = tpe::Executors::newSingleThreadExecutor();
    for (const char letter : std::string("ordered")) {
        single.execute([&word, letter] { word += letter; });
    }
    std::cout << "single: " << single.submit([&] { return word; }).get() << '\n';
}

// Every task gets a thread at once, so tasks may wait for each other.
void cachedPool() {
    std::latch meeting(4);
    auto pool = tpe::Executors::newCachedThreadPool();
    for (int task = 0; task < 4; ++task) {
        pool.execute([&] { meeting.arrive_and_wait(); });
    }
    std::cout << "cached: " << pool.getLargestPoolSize() << " threads\n";
}

void scheduledPool() {
    tpe::LinkedBlockingQueue<int> ticks;
    auto timer = tpe::Executors::newScheduledThreadPool(1);
    const auto answer = timer.schedule([] { return 42; }, 20ms);
    const auto ticking =
        timer.scheduleAtFixedRate([&ticks, count = 0]() mutable { ticks.put(++count); }, 0ms, 5ms);
    std::cout << "scheduled: tick " << ticks.take() << ", tick " << ticks.take();
    ticking.cancel(false);
    std::cout << ", then " << answer.get() << '\n';
}

}  // namespace

int main() {
    fixedPool();
    singleThread();
    cachedPool();
    scheduledPool();
}
