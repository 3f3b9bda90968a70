#pragma once

#include <boost/context/detail/config.hpp>

// Boost 1.74 takes libc++ to lack std::invoke, and falls back on what C++20 has removed.
#undef BOOST_NO_CXX17_STD_INVOKE

#include <boost/context/fiber.hpp>
#include <cstddef>
#include <optional>

#include "impl/sim/stack.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {

// A flow of control, with what the runtime keeps for each thread: errno and the exceptions in
// flight. A fiber is never unwound: destroying one just gives up its stack.
class Fiber {
public:
    // Stands for the flow that makes it.
    Fiber();
    // Has a stack of its own, and calls `job` again and again, each time going on to the fiber that
    // it returns.
    explicit Fiber(Fiber& (*job)());
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;
    ~Fiber();

    [[nodiscard]] const void* stackBottom() const { return stackBottom_; }
    // From the next switch to it on, the fiber has that thread's thread-local storage. Null stands
    // for that of the flow that it comes from.
    void setThreadPointer(void* pointer) { threadPointer_ = pointer; }

    // This one is running. It returns when another switches back.
    void switchTo(Fiber& next);

private:
    // The Itanium C++ ABI fixes this layout of __cxa_eh_globals, and keeps the type opaque.
    struct ExceptionsInFlight {
        void* caught = nullptr;
        unsigned int uncaught = 0;
    };

    void jumpTo(Fiber& next);
    void arrive(boost::context::fiber&& from, void* fakeStack);

    std::optional<Stack> stack_;
    // Its destructor would unwind the stack, so it is never called.
    union {
        boost::context::fiber context_;
    };
    Fiber* cameFrom_ = nullptr;
    ExceptionsInFlight exceptions_;
    void* threadPointer_ = nullptr;

    // What the sanitizers need to follow a switch.
    const void* stackBottom_ = nullptr;
    std::size_t stackSize_ = 0;
    void* tsanFiber_ = nullptr;
};

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
