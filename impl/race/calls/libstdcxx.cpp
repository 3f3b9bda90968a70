// What libstdc++.so does where no hook sees it, apart from its streams and containers.

#include <algorithm>
#include <span>
#include <string_view>

#include "impl/race/calls/machine.hpp"
#include "impl/race/calls/strings.hpp"
#include "impl/race/calls/threads.hpp"

#define TPE_RELEASE_EXCEPTION "_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv"
#define TPE_PATH "_ZNSt10filesystem7__cxx114path"
#define TPE_OF_VIEW "ESt17basic_string_viewIcSt11char_traitsIcEE"
#define TPE_READY_AT_EXIT "_ZNSt13__future_base13_State_baseV211_Make_ready6_M_setEv"

namespace tpe::race {
namespace {

// Stands for std::current_exception(), which returns through its argument.
void currentException(void** /*exception*/) {}

}  // namespace

// The last owner of an exception destroys it, after all that the others did with it.
TPE_INTERPOSE_VERSIONED(void, releaseException, TPE_RELEASE_EXCEPTION, "CXXABI_1.3.13",
                        void** exception) {
    if (*exception != nullptr) {
        const Call call(TPE_RETURN_ADDRESS);
        // Within the header, where no constructor of the program's writes.
        const engine::Object count = addressOf(*exception) - 1;
        call.release(count);
        call.acquire(count);
    }
    realFunction<releaseException>(TPE_RELEASE_EXCEPTION)(exception);
}

// A handler is an owner too. It hands its share to a pointer.
TPE_INTERPOSE_VERSIONED(void, endCatch, "__cxa_end_catch", "CXXABI_1.3") {
    void* exception = nullptr;
    realFunction<currentException>("_ZSt17current_exceptionv")(&exception);
    realFunction<endCatch>("__cxa_end_catch")();
    releaseException(&exception);
}

// set_value_at_thread_exit and its kin.
TPE_INTERPOSE_VERSIONED(void, readyAtExit, TPE_READY_AT_EXIT, "GLIBCXX_3.4.21",
                        std::uintptr_t* task) {
    {
        const Call call(TPE_RETURN_ADDRESS);
        // After a link and a function, the task points to the shared state. There the status
        // follows a virtual table and the result.
        call.thread().promised.push_back(task[2] + 2 * sizeof(void*));
    }
    realFunction<readyAtExit>(TPE_READY_AT_EXIT)(task);
}

// Both clear the object, which another thread may be asking whether it is joinable.

TPE_INTERPOSE_VERSIONED(void, joinObject, "_ZNSt6thread4joinEv", "GLIBCXX_3.4.11", pthread_t* id) {
    realFunction<joinObject>("_ZNSt6thread4joinEv")(id);
    noteBytes(TPE_RETURN_ADDRESS, id, sizeof(*id), true);
}

TPE_INTERPOSE_VERSIONED(void, detachObject, "_ZNSt6thread6detachEv", "GLIBCXX_3.4.11",
                        pthread_t* id) {
    noteBytes(TPE_RETURN_ADDRESS, id, sizeof(*id), true);
    realFunction<detachObject>("_ZNSt6thread6detachEv")(id);
}

// std::hash of a string.
TPE_INTERPOSE_VERSIONED(std::size_t, hashBytes, "_ZSt11_Hash_bytesPKvmm", "CXXABI_1.3.5",
                        const void* bytes, std::size_t size, std::size_t seed) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, false);
    return realFunction<hashBytes>("_ZSt11_Hash_bytesPKvmm")(bytes, size, seed);
}

// The operators =, /= and += of a filesystem::path, with another path or with text.

#define TPE_INTERPOSE_PATH_BY_PATH(name, code)                                                 \
    TPE_INTERPOSE_VERSIONED(void*, name, TPE_PATH code "ERKS1_", "GLIBCXX_3.4.26", void* path, \
                            const void* other) {                                               \
        noteBytes(TPE_RETURN_ADDRESS, other, headOfString, false);                             \
        noteBytes(TPE_RETURN_ADDRESS, path, path != other ? headOfString : 0, true);           \
        return realFunction<name>(TPE_PATH code "ERKS1_")(path, other);                        \
    }

#define TPE_INTERPOSE_PATH_BY_TEXT(name, code)                                                   \
    TPE_INTERPOSE_VERSIONED(void, name, TPE_PATH code TPE_OF_VIEW, "GLIBCXX_3.4.26", void* path, \
                            std::string_view text) {                                             \
        noteBytes(TPE_RETURN_ADDRESS, text.data(), text.size(), false);                          \
        noteBytes(TPE_RETURN_ADDRESS, path, headOfString, true);                                 \
        realFunction<name>(TPE_PATH code TPE_OF_VIEW)(path, text);                               \
    }

TPE_INTERPOSE_PATH_BY_PATH(assignPath, "aS")
TPE_INTERPOSE_PATH_BY_PATH(appendPath, "dV")
TPE_INTERPOSE_PATH_BY_PATH(concatenatePath, "pL")
TPE_INTERPOSE_PATH_BY_TEXT(appendText, "9_M_append")
TPE_INTERPOSE_PATH_BY_TEXT(concatenateText, "9_M_concat")

#undef TPE_INTERPOSE_PATH_BY_TEXT
#undef TPE_INTERPOSE_PATH_BY_PATH

// std::random_device asks the processor.
TPE_INTERPOSE_VERSIONED(unsigned, drawFromDevice, "_ZNSt13random_device9_M_getvalEv",
                        "GLIBCXX_3.4.18") {
    unsigned value = 0;
    fillAtRandom(std::as_writable_bytes(std::span(&value, 1)));
    return value;
}

void prepareToKeepPromises(const Thread& thread) {
    if (!thread.isEnding || thread.promised.empty()) {
        return;
    }
    const Call call(0);
    world->observations.allowsCompleteSearch = false;
    for (int other = 0; other < world->threadCount(); ++other) {
        world->memory.join(thread.number, other);
    }
}

bool publishPromisedFutures(Thread& thread) {
    const Call call(0);
    const std::size_t count = std::erase_if(thread.promised, [&](std::uintptr_t status) {
        const auto value = *pointerTo<unsigned>(status);
        const bool isReady = (value & 1) != 0;
        if (isReady && !world->isAlone()) {
            world->memory.store({thread.number, status, std::memory_order_release, 0}, value);
        }
        return isReady;
    });
    return count > 0;
}

}  // namespace tpe::race

#undef TPE_READY_AT_EXIT
#undef TPE_OF_VIEW
#undef TPE_PATH
#undef TPE_RELEASE_EXCEPTION
