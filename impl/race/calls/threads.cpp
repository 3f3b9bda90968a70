#include "impl/race/calls/threads.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "impl/race/calls/clocks.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): glibc has them, and declares them for C at most.
extern "C" void __pthread_register_cancel(__pthread_unwind_buf_t*);
extern "C" void __pthread_unregister_cancel(__pthread_unwind_buf_t*);
// NOLINTEND(bugprone-reserved-identifier)

namespace tpe::race {
namespace {

using engine::Kind;

// They stand for functions that glibc calls at the start and at the end of a thread.
void prepareCharacterClasses() {}
void destroyThreadLocals() {}

// Null if it has been joined.
Thread* threadOf(pthread_t handle) {
    const int number = rangeOfStacks.contains(handle) ? ownerOfStack(handle) : 0;
    Thread* const thread = number < world->threadCount() ? &world->thread(number) : nullptr;
    const bool isThere = thread != nullptr && thread->context.threadPointer == handle;
    return isThere && !thread->isJoined ? thread : nullptr;
}

[[noreturn]] void finishThread(Thread& thread, bool destroysLocals) {
    thread.isCancellable = false;
    if (destroysLocals) {
        realFunction<destroyThreadLocals>("__call_tls_dtors")();
    }
    thread.isEnding = true;
    prepareToKeepPromises(thread);
    destroySpecificValues(thread);
    publishPromisedFutures(thread);
    if (world->liveThreads().size() == 1) {
        // The main thread has called pthread_exit. glibc counts threads, which orders their ends.
        setInProgram(false);
        for (int other = 0; other < world->threadCount(); ++other) {
            world->memory.join(thread.number, other);
        }
        setInProgram(true);
        std::exit(0);
    }
    setInProgram(false);
    world->endThread();
}

void beginThread() {
    realFunction<prepareCharacterClasses>("__ctype_init")();
    Thread& thread = world->running();
    setInProgram(true);
    runThreadFunction(thread);
    finishThread(thread, /*destroysLocals=*/true);
}

int joinThread(std::uintptr_t caller, pthread_t handle, void** result,
               std::optional<Deadline> deadline) {
    const Call call(caller);
    Thread* const other = threadOf(handle);
    if (other == nullptr) {
        return ESRCH;
    }
    if (other == &call.thread()) {
        return EDEADLK;
    }
    if (other->isDetached || !deadline) {
        return EINVAL;
    }
    const int option =
        call.await({.action = {"join"},
                    .operation = {.kind = Kind::join, .peer = other->number, .deadline = *deadline},
                    .options = [&] { return engine::optionIf(other->hasEnded); },
                    .isCancellationPoint = true});
    if (!other->hasEnded) {
        call.endIfCancelled();
    }
    if (option == engine::expire) {
        return ETIMEDOUT;
    }
    if (other->isJoined) {
        return EINVAL;
    }
    world->join(*other);
    if (result != nullptr) {
        call.access(static_cast<void*>(result), sizeof(*result), true);
        *result = other->result;
    }
    return 0;
}

}  // namespace

int processId() {
    static const auto first = static_cast<int>(kernel(SYS_getpid));
    return first;
}

void runThreadFunction(Thread& thread) {
    // pthread_exit unwinds the stack up to here.
    __pthread_unwind_buf_t landing;
    if (__sigsetjmp_cancel(landing.__cancel_jmp_buf, 0) != 0) {
        finishThread(world->running(), /*destroysLocals=*/world->running().number != 0);
    }
    __pthread_register_cancel(&landing);
    thread.result = thread.function(thread.argument);
    __pthread_unregister_cancel(&landing);
}

TPE_INTERPOSE(int, pthread_create, pthread_t* handle, const pthread_attr_t* attributes,
              void* (*function)(void*), void* argument) {
    const Call call(TPE_RETURN_ADDRESS, handle);
    int detachState = PTHREAD_CREATE_JOINABLE;
    std::size_t stackSize = 0;
    if (attributes != nullptr) {
        pthread_attr_getdetachstate(attributes, &detachState);
        pthread_attr_getstacksize(attributes, &stackSize);
    }
    declareMultipleThreads();
    call.await({{"start a thread"}, {.kind = Kind::spawn}});
    // As in glibc, the new thread finds it written.
    call.access(handle, sizeof(*handle), true);

    const Thread& parent = call.thread();
    Thread& child = world->spawn();
    child.stack = stackOfThread(child.number,
                                stackSize > threadStackSize ? largestThreadStack : threadStackSize);
    if (stackSize > child.stack.size() || !mapStackOfThread(child.number, child.stack.size())) {
        world->giveUp("there is no memory for another thread's stack");
    }
    child.context = threadContextOn(child.stack, beginThread, processId() + child.number);
    child.function = function;
    child.argument = argument;
    child.isDetached = detachState == PTHREAD_CREATE_DETACHED;
    child.name = parent.name;
    child.blockedSignals = parent.blockedSignals;
    *handle = child.context.threadPointer;
    world->start(child);
    return 0;
}

TPE_INTERPOSE(void, pthread_exit, void* result) {
    world->running().result = result;
    TPE_REAL(pthread_exit)(result);
}

TPE_INTERPOSE(int, pthread_join, pthread_t handle, void** result) {
    return joinThread(TPE_RETURN_ADDRESS, handle, result, engine::noDeadline);
}

TPE_INTERPOSE(int, pthread_tryjoin_np, pthread_t handle, void** result) {
    const int error = joinThread(TPE_RETURN_ADDRESS, handle, result, Deadline());
    return error == ETIMEDOUT ? EBUSY : error;
}

TPE_INTERPOSE(int, pthread_timedjoin_np, pthread_t handle, void** result, const timespec* time) {
    return joinThread(TPE_RETURN_ADDRESS, handle, result, deadlineAt(CLOCK_REALTIME, time));
}

TPE_INTERPOSE(int, pthread_clockjoin_np, pthread_t handle, void** result, clockid_t clock,
              const timespec* time) {
    return joinThread(TPE_RETURN_ADDRESS, handle, result, deadlineAt(clock, time));
}

TPE_INTERPOSE(int, pthread_detach, pthread_t handle) {
    Thread* const thread = threadOf(handle);
    if (thread == nullptr) {
        return ESRCH;
    }
    return std::exchange(thread->isDetached, true) ? EINVAL : 0;
}

TPE_INTERPOSE(int, pthread_cancel, pthread_t handle) {
    const Call call(TPE_RETURN_ADDRESS);
    call.await({{"cancel a thread"}, {.kind = Kind::signal}});
    Thread* const thread = threadOf(handle);
    if (thread == nullptr) {
        return ESRCH;
    }
    thread->isCancelled = true;
    world->memory.join(thread->number, call.thread().number);
    world->observations.allowsCompleteSearch = false;
    world->noteChange();
    return 0;
}

TPE_INTERPOSE(void, pthread_testcancel) {
    const Call call(TPE_RETURN_ADDRESS);
    call.step({"test for cancellation"}, Kind::load, addressOf(&call.thread()));
    call.endIfCancelled();
}

TPE_INTERPOSE(int, pthread_setcancelstate, int state, int* before) {
    if (state != PTHREAD_CANCEL_ENABLE && state != PTHREAD_CANCEL_DISABLE) {
        return EINVAL;
    }
    const bool was = std::exchange(world->running().isCancellable, state == PTHREAD_CANCEL_ENABLE);
    if (before != nullptr) {
        *before = was ? PTHREAD_CANCEL_ENABLE : PTHREAD_CANCEL_DISABLE;
    }
    return 0;
}

TPE_INTERPOSE(int, pthread_setcanceltype, int type, int* before) {
    const Call call(TPE_RETURN_ADDRESS);
    if (type == PTHREAD_CANCEL_ASYNCHRONOUS) {
        Call::refuse("pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS)");
    }
    if (before != nullptr) {
        *before = PTHREAD_CANCEL_DEFERRED;
    }
    return type == PTHREAD_CANCEL_DEFERRED ? 0 : EINVAL;
}

TPE_INTERPOSE(int, pthread_setname_np, pthread_t handle, const char* name) {
    Thread* const thread = threadOf(handle);
    const std::string_view text = name;
    if (thread == nullptr || text.size() >= thread->name.size()) {
        return thread == nullptr ? ESRCH : ERANGE;
    }
    thread->name = {};
    text.copy(thread->name.data(), text.size());
    return 0;
}

TPE_INTERPOSE(int, pthread_getname_np, pthread_t handle, char* name, std::size_t size) {
    const Thread* const thread = threadOf(handle);
    if (thread == nullptr || size < thread->name.size()) {
        return thread == nullptr ? ESRCH : ERANGE;
    }
    std::ranges::copy(thread->name, name);
    return 0;
}

TPE_INTERPOSE(int, pthread_getattr_np, pthread_t handle, pthread_attr_t* attributes) {
    const Thread* const thread = threadOf(handle);
    if (thread == nullptr) {
        return ESRCH;
    }
    pthread_attr_init(attributes);
    pthread_attr_setdetachstate(
        attributes, thread->isDetached ? PTHREAD_CREATE_DETACHED : PTHREAD_CREATE_JOINABLE);
    return pthread_attr_setstack(attributes, pointerTo(thread->stack.begin), thread->stack.size());
}

}  // namespace tpe::race
