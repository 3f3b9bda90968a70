// Small objects come from one slab, through a cache for each thread, and large arrays straight from
// the kernel.

#include "tpe/platform/native/memory.hpp"

#include <pthread.h>

#include <cstdlib>
#include <new>
#include <optional>
#include <string_view>
#include <utility>

#include "native/linux/exit.hpp"
#include "native/linux/pages.hpp"
#include "native/linux/slab.hpp"
#include "tpe/detail/locked.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the sanitizers' names
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_allocated_size(const volatile void* memory);
extern "C" [[gnu::weak]] void __tsan_init();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

// tpe::race watches operator new, and would take each pthread_once for a step.
#ifdef TPE_INSTRUMENTED
constexpr bool isInstrumented = true;
#else
constexpr bool isInstrumented = false;
#endif

struct ThreadCache : Shelves {
    // The list of all.
    ThreadCache* previous = nullptr;
    ThreadCache* next = nullptr;
};

// The lock guards the next three.
constinit Mutex slabLock;
constinit Slab slab;
constinit ThreadCache* firstCache = nullptr;
constinit std::optional<pthread_key_t> cacheKey;

// A thread gets one cache at most: once that is released, nothing might release a second.
constinit thread_local bool hasAskedForCache = false;

// Needs the lock held.
void giveBackAll(FreeSlot* list) {
    while (list != nullptr) {
        slab.giveBack(std::exchange(list, list->next));
    }
}

void releaseCache(void* erased) {
    auto* const cache = static_cast<ThreadCache*>(erased);
    ownShelves = nullptr;
    {
        const Locked locked(slabLock);
        for (const Shelf& shelf : cache->bySize) {
            giveBackAll(shelf.freed);
            giveBackAll(shelf.stock);
        }
        (cache->previous != nullptr ? cache->previous->next : firstCache) = cache->next;
        if (cache->next != nullptr) {
            cache->next->previous = cache->previous;
        }
    }
    delete cache;
}

// Null if the thread has to do without.
Shelves* shelvesOfThisThread() {
    if (std::exchange(hasAskedForCache, true) || !cacheKey) {
        return ownShelves;
    }
    auto* const cache = new (std::nothrow) ThreadCache;
    if (cache == nullptr || pthread_setspecific(*cacheKey, cache) != 0) {
        delete cache;
        return nullptr;
    }
    const Locked locked(slabLock);
    cache->next = std::exchange(firstCache, cache);
    if (cache->next != nullptr) {
        cache->next->previous = cache;
    }
    return ownShelves = cache;
}

// After the threads' data, which may hold futures. As there, exit() leaves everything in place.
[[gnu::destructor(101)]] void releaseSlabAtUnload() {
    if (!cacheKey || isExiting()) {
        return;
    }
    pthread_key_delete(*std::exchange(cacheKey, std::nullopt));
    while (firstCache != nullptr) {
        releaseCache(firstCache);
    }
    slab.unmapSpares();
}

std::string_view environmentVariable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

// A tool that watches operator new must see each object.
bool isOperatorNewWatched() {
    const bool hasSanitizer = &__sanitizer_get_allocated_size != nullptr || &__tsan_init != nullptr;
    const bool hasMemcheck =
        environmentVariable("LD_PRELOAD").find("vgpreload_memcheck") != std::string_view::npos;
    return hasSanitizer || hasMemcheck || !environmentVariable("TPE_FORCE_NEW").empty();
}

void prepareSlab() {
    const auto unlock = [] { slabLock.unlock(); };
    pthread_atfork([] { slabLock.lock(); }, unlock, unlock);
    if (pthread_key_t key{}; pthread_key_create(&key, releaseCache) == 0) {
        cacheKey = key;
    }
    watchForExit();
}

// Decided once. Unlike a static's guard, pthread_once survives a fork meanwhile.
bool mapsOwnMemory() {
    static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
    static constinit bool answer = false;
    pthread_once(&once, [] {
        answer = !isOperatorNewWatched();
        if (answer) {
            prepareSlab();
        }
    });
    return answer;
}

bool belongsToOperatorNew(std::size_t bytes) {
    return isInstrumented || (!isSmall(bytes) && bytes < hugePageSize) || !mapsOwnMemory();
}

std::size_t inWholeHugePages(std::size_t bytes) {
    return (bytes + hugePageSize - 1) / hugePageSize * hugePageSize;
}

void* takeFromSlab(std::size_t bytes) {
    Shelf* const shelf = shelfIn(shelvesOfThisThread(), bytes);
    const Locked locked(slabLock);
    if (shelf == nullptr) {
        return slab.take(sizeClassOf(bytes), Slab::Amount::one);
    }
    // A new-handler may have freed some.
    if (shelf->isEmpty()) {
        shelf->stock = slab.take(sizeClassOf(bytes), Slab::Amount::several);
    }
    return shelf->isEmpty() ? nullptr : shelf->pop();
}

void giveBackToSlab(void* memory, std::size_t bytes) {
    auto* const slot = new (memory) FreeSlot{nullptr};
    if (Shelf* const shelf = shelfIn(shelvesOfThisThread(), bytes)) {
        slot->next = std::exchange(shelf->freed, nullptr);
        shelf->freedCount = 0;
    }
    const Locked locked(slabLock);
    giveBackAll(slot);
}

}  // namespace

constinit thread_local Shelves* ownShelves = nullptr;

void* allocateUncached(std::size_t bytes) {
    if (belongsToOperatorNew(bytes)) {
        return ::operator new(bytes);
    }
    for (;;) {
        if (void* const memory = isSmall(bytes) ? takeFromSlab(bytes)
                                                : mapPages(inWholeHugePages(bytes), hugePageSize)) {
            return memory;
        }
        const std::new_handler makeRoom = std::get_new_handler();
        if (makeRoom == nullptr) {
            throw std::bad_alloc();
        }
        makeRoom();
    }
}

void deallocateUncached(void* memory, std::size_t bytes) noexcept {
    if (belongsToOperatorNew(bytes)) {
        ::operator delete(memory);
    } else if (isSmall(bytes)) {
        giveBackToSlab(memory, bytes);
    } else {
        unmapPages(static_cast<std::byte*>(memory), inWholeHugePages(bytes));
    }
}

void prefault(void* memory, std::size_t bytes) noexcept {
    if (!isInstrumented) {
        populatePages(static_cast<std::byte*>(memory), bytes);
    }
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
