// A race between a coroutine and an inline function, whose names and lines a report must find.

#include <coroutine>
#include <exception>
#include <thread>

#include "counter.hpp"

namespace {

struct Detached {
    struct promise_type {
        static Detached get_return_object() { return {}; }
        static std::suspend_never initial_suspend() { return {}; }
        static std::suspend_never final_suspend() noexcept { return {}; }
        static void return_void() {}
        static void unhandled_exception() { std::terminate(); }
    };
};

Detached decrement() {
    --counter;
    co_return;
}

}  // namespace

int main() {
    reset();
    const int before = current();
    std::thread rival(increment);
    decrement();
    rival.join();
    return currentInOtherUnit() - before;
}
