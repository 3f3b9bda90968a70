#include "impl/sim/fiber.hpp"

#include <cxxabi.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <utility>

#include "impl/sim/sanitizer.hpp"
#include "impl/sim/thread_pointer.hpp"

#ifdef _LIBCPPABI_VERSION
// libc++abi has it, as the ABI demands, but in no public header.
namespace __cxxabiv1 {
extern "C" struct __cxa_eh_globals* __cxa_get_globals();
}
#endif

namespace tpe {
inline namespace on_sim {
namespace detail {
namespace {

// Lends Boost a stack that its fiber owns.
struct LentStack {
    [[nodiscard]] boost::context::stack_context allocate() const {
        boost::context::stack_context context;
        context.size = Stack::size;
        context.sp = bottom + Stack::size;
        return context;
    }
    static void deallocate(boost::context::stack_context& /*context*/) {}

    std::byte* bottom;
};

}  // namespace

Fiber::Fiber()
    : context_(),
      tsanFiber_(__tsan_get_current_fiber != nullptr ? __tsan_get_current_fiber() : nullptr) {}

Fiber::Fiber(Fiber& (*job)())
    : stack_(std::in_place),
      context_(std::allocator_arg, LentStack{stack_->bottom()},
               [this, job](boost::context::fiber&& from) -> boost::context::fiber {
                   arrive(std::move(from), nullptr);
                   for (;;) {
                       switchTo(job());
                   }
               }),
      stackBottom_(stack_->bottom()),
      stackSize_(Stack::size),
      tsanFiber_(__tsan_create_fiber != nullptr ? __tsan_create_fiber(0) : nullptr) {}

Fiber::~Fiber() {
    if (stack_) {
        tellSanitizer(__tsan_destroy_fiber, tsanFiber_);
    }
}

// Inlined, it would let the compiler keep the address of one thread's errno for the next.
[[gnu::noinline]] void Fiber::switchTo(Fiber& next) {
    if (next.threadPointer_ != nullptr) {
        loadThreadPointer(next.threadPointer_);
        jumpTo(next);
        return;
    }
    const int ownErrno = errno;
    void* const globals = abi::__cxa_get_globals();
    std::memcpy(static_cast<void*>(&exceptions_), globals, sizeof exceptions_);
    std::memcpy(globals, &next.exceptions_, sizeof exceptions_);
    jumpTo(next);
    errno = ownErrno;
}

// In a frame of its own, it would cost each switch one more return that is mispredicted.
[[gnu::always_inline]] inline void Fiber::jumpTo(Fiber& next) {
    next.cameFrom_ = this;
    void* fakeStack = nullptr;
    tellSanitizer(__sanitizer_start_switch_fiber, &fakeStack, next.stackBottom_, next.stackSize_);
    // Not through a helper, which would be entered on one fiber and left on another.
    if (__tsan_switch_to_fiber != nullptr) {
        __tsan_switch_to_fiber(next.tsanFiber_, 0);
    }
    arrive(std::move(next.context_).resume(), fakeStack);
}

void Fiber::arrive(boost::context::fiber&& from, void* fakeStack) {
    tellSanitizer(__sanitizer_finish_switch_fiber, fakeStack, &cameFrom_->stackBottom_,
                  &cameFrom_->stackSize_);
    cameFrom_->context_.swap(from);
}

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
