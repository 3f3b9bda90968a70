#pragma once

// The two ways in which the system ends code from outside: pthread_cancel, and exit().

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

#ifdef TPE_PORTABLE

// The standard library knows no cancellation.
inline void testCancel() {}
struct [[maybe_unused]] CancelDeferred {};

// A place on the stack: the scope of this object.
class StackMark {
public:
    StackMark();
    StackMark(const StackMark&) = delete;
    StackMark& operator=(const StackMark&) = delete;
    ~StackMark();

    // Whether this thread is inside a call of exit() that was made in that scope.
    [[nodiscard]] bool isExitingBelow() const;

private:
    int depth_;
};

#else

// Unwinds the thread if a pthread_cancel is pending.
void testCancel();

// Defers a pthread_cancel for a scope that must not be unwound.
class [[nodiscard]] CancelDeferred {
public:
    CancelDeferred();
    CancelDeferred(const CancelDeferred&) = delete;
    CancelDeferred& operator=(const CancelDeferred&) = delete;
    ~CancelDeferred();

private:
    int stateBefore_ = 0;
};

// A place on the stack: the frame of the function that makes this object.
class StackMark {
public:
    explicit StackMark(const void* frame = __builtin_frame_address(0)) : frame_(frame) {}

    // Whether this thread is inside a call of exit() that was made below that frame.
    [[nodiscard]] bool isExitingBelow() const;

private:
    const void* frame_;
};

#endif

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
