#include "tpe/platform/native/unwinding.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <unwind.h>

#include <cstdint>
#include <cstdlib>

#include "native/linux/exit.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

namespace {

// exit() never returns, so a frame that was found once stays.
constinit thread_local std::uintptr_t exitFrame = 0;

// In a program that is not position-independent, a function's address may be that of a stub.
void* codeOfExit() {
    auto* const address = reinterpret_cast<char*>(&std::exit);
    return _Unwind_FindEnclosingFunction(address + 1) == address ? address
                                                                 : dlsym(RTLD_NEXT, "exit");
}

_Unwind_Reason_Code stopAtExit(_Unwind_Context* frame, void* code) {
    if (_Unwind_GetRegionStart(frame) != reinterpret_cast<std::uintptr_t>(code)) {
        return _URC_NO_REASON;
    }
    exitFrame = _Unwind_GetCFA(frame);
    return _URC_END_OF_STACK;
}

}  // namespace

void testCancel() {
    pthread_testcancel();
}

CancelDeferred::CancelDeferred() {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &stateBefore_);
}

CancelDeferred::~CancelDeferred() {
    pthread_setcancelstate(stateBefore_, nullptr);
}

// A thread_local's destructor would tell too. But to register one takes the loader's lock, which a
// plugin's constructor holds while it waits for its pool, and keeps the plugin from being unloaded.
bool isExiting() {
    if (exitFrame == 0) {
        _Unwind_Backtrace(stopAtExit, codeOfExit());
    }
    return exitFrame != 0;
}

bool StackMark::isExitingBelow() const {
    return isExiting() && exitFrame < reinterpret_cast<std::uintptr_t>(frame_);
}

// The loader runs those destructors late, from a frame that cannot be unwound. This looks earlier.
void watchForExit() {
    struct Watch {
#ifdef _LIBCPP_VERSION
        // LLVM's unwinder takes the loader's lock at its first use, which must not be by a worker
        // for which dlclose() waits.
        Watch() { static_cast<void>(isExiting()); }
#endif
        ~Watch() { static_cast<void>(isExiting()); }
    };
    static const Watch watch;
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
