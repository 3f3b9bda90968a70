#include "impl/sim/hooks/thread_storage.hpp"

#include <dlfcn.h>
#include <link.h>
#include <semaphore.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>
#include <span>
#include <system_error>
#include <vector>

#include "impl/sim/hooks/interpose.hpp"
#include "impl/sim/thread_pointer.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {
namespace {

struct AllStorage {
    std::mutex mutex;
    std::vector<ThreadStorage*> oldestFirst;
};

// Never destroyed, like the threads. A child of fork() can still use what they have left.
AllStorage& allStorage() {
    static auto* const all = new AllStorage;
    return *all;
}

struct SleeperStart {
    sem_t isDone{};
    void* threadPointer = nullptr;
};

ElfW(Addr) baseOfModuleWith(const char* function) {
    void* cache = nullptr;
    dl_find_object found{};
    _dl_find_object(findHidden(function, cache), &found);
    return found.dlfo_link_map->l_addr;
}

int resetVariablesOf(dl_phdr_info* module, std::size_t /*size*/, void* /*data*/) {
    static const ElfW(Addr) libc = baseOfModuleWith("pthread_create");
    static const ElfW(Addr) allocator = baseOfModuleWith("malloc");
    auto* const variables = static_cast<char*>(module->dlpi_tls_data);
    if (variables == nullptr || module->dlpi_addr == libc || module->dlpi_addr == allocator) {
        return 0;
    }
    for (const ElfW(Phdr) & segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
        if (segment.p_type == PT_TLS) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
            const auto* const image = reinterpret_cast<char*>(module->dlpi_addr + segment.p_vaddr);
            std::memcpy(variables, image, segment.p_filesz);
            std::memset(variables + segment.p_filesz, 0, segment.p_memsz - segment.p_filesz);
        }
    }
    return 0;
}

// pause() itself touches the thread's storage.
void pauseWithoutStorage() {
#ifdef __x86_64__
    long number = SYS_pause;
    asm volatile("syscall" : "+a"(number) : : "rcx", "r11", "memory");
#else
    // aarch64 has no such call, but a ppoll() of nothing is the same.
    asm volatile("mov x0, 0; mov x1, 0; mov x2, 0; mov x3, 0; mov x8, %0; svc 0"
                 :
                 : "i"(SYS_ppoll)
                 : "x0", "x1", "x2", "x3", "x8", "memory");
#endif
}

}  // namespace

// Once it has told the starter, it must not touch its storage again.
void* ThreadStorage::sleepForEver(void* start) {
    auto& own = *static_cast<SleeperStart*>(start);
    own.threadPointer = currentThreadPointer();
    sem_post(&own.isDone);
    for (;;) {
        pauseWithoutStorage();
    }
}

ThreadStorage::ThreadStorage() {
    SleeperStart start;
    sem_init(&start.isDone, 0, 0);
    sigset_t signals;
    sigfillset(&signals);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack_.bottom(), Stack::size);
    pthread_attr_setsigmask_np(&attributes, &signals);
    // Ours would count it among the program's threads.
    void* cache = nullptr;
    const auto create =
        reinterpret_cast<decltype(&pthread_create)>(findHidden("pthread_create", cache));
    const int error = create(&handle_, &attributes, sleepForEver, &start);
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start a thread");
    }
    while (sem_wait(&start.isDone) != 0) {
    }
    threadPointer_ = start.threadPointer;
}

ThreadStorage::Loan ThreadStorage::borrow() {
    AllStorage& all = allStorage();
    const std::lock_guard locked(all.mutex);
    const auto free = std::ranges::find(all.oldestFirst, false, &ThreadStorage::isLent_);
    ThreadStorage* const storage =
        free != all.oldestFirst.end() ? *free : all.oldestFirst.emplace_back(new ThreadStorage);
    storage->isLent_ = true;
    return Loan(storage);
}

void ThreadStorage::GiveBack::operator()(ThreadStorage* storage) const {
    const std::lock_guard locked(allStorage().mutex);
    storage->isLent_ = false;
}

bool ThreadStorage::isOne(pthread_t handle) {
    const std::lock_guard locked(allStorage().mutex);
    return std::ranges::count(allStorage().oldestFirst, handle, &ThreadStorage::handle_) > 0;
}

void ThreadStorage::reset() const {
    callAsOwner([] { dl_iterate_phdr(resetVariablesOf, nullptr); });
}

// Inlined, it would let the compiler use the address of a thread_local across the change.
[[gnu::noinline]] void ThreadStorage::callAsOwner(const std::function<void()>& action) const {
    void* const own = currentThreadPointer();
    loadThreadPointer(threadPointer_);
    action();
    loadThreadPointer(own);
}

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
