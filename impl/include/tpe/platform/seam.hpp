#pragma once

// All that the library knows of threads and time. The seam is internal; both platforms define, in
// namespace `detail::platform`:
//
//   Atomic<T>              std::atomic's members, and awaitChange() for very short waits
//   Mutex, ReentrantMutex  locks
//   CountingMutex          a lock over a count, which unlocking publishes
//   Parker                 one thread's permit to wake up; every blocking wait is built on it
//   OsThread               start and join; and the running thread's name and data
//   now()                  a steady clock
//   spinUntil(ready)       an optional busy wait before parking
//   isTakingTurns(), yieldUntil(ready)   the same, for threads that share a core
//   Hint<T>, prefetchToWrite(), prefault()   what only speed depends on
//   inAnyOrder(pointers)   iteration whose order the caller must not rely on
//   testCancel(), CancelDeferred, StackMark   pthread_cancel and exit()
//   endOfTimeOut(instant), areThreadsGone(), UnreadFailure   what only a simulation acts on
//   Pin, awaitUnpinned()   an object that must outlast a call
//   makeShared(), Tally<T>   std::make_shared and std::atomic, for counts that are no steps
//   Allocator<T>, Plentiful   memory for what comes and goes by the million
//   Site                   where an operation was called from

#ifdef TPE_SIMULATED
#include "tpe/platform/sim/atomic.hpp"
#include "tpe/platform/sim/bookkeeping.hpp"
#include "tpe/platform/sim/mutex.hpp"
#include "tpe/platform/sim/order.hpp"
#include "tpe/platform/sim/pin.hpp"
#include "tpe/platform/sim/spin.hpp"
#include "tpe/platform/sim/thread.hpp"
#include "tpe/platform/sim/unread_failure.hpp"
#include "tpe/platform/sim/unwinding.hpp"
#else
#include "tpe/platform/native/atomic.hpp"
#include "tpe/platform/native/bookkeeping.hpp"
#include "tpe/platform/native/mutex.hpp"
#include "tpe/platform/native/order.hpp"
#include "tpe/platform/native/pin.hpp"
#include "tpe/platform/native/prefetch.hpp"
#include "tpe/platform/native/spin.hpp"
#include "tpe/platform/native/thread.hpp"
#include "tpe/platform/native/turns.hpp"
#include "tpe/platform/native/unread_failure.hpp"
#include "tpe/platform/native/unwinding.hpp"
#endif
