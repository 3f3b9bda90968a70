// The memory that futures come from on Linux. The other tests watch operator new, and turn it off.

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <new>
#include <random>
#include <thread>
#include <vector>

#include "support/scheduler.hpp"
#include "support/system.hpp"
#include "testing/test_case.hpp"

namespace tpe::testing {
namespace {

namespace platform = detail::platform;

constexpr std::int64_t mebibyte = 1 << 20;
// The slab's spares, the blocks that one thread's cache can hold on to, and what malloc keeps.
constexpr std::int64_t allowance = 12 * mebibyte;

// Memory that is filled with a mark, which must still be there when it is given back.
class Marked {
public:
    Marked(std::size_t size, int mark)
        : size_(size), mark_(static_cast<char>(mark)), bytes_(platform::allocate(size)) {
        CPPUNIT_ASSERT(reinterpret_cast<std::uintptr_t>(bytes_) % platform::smallAlignment == 0);
        std::memset(bytes_, mark_, size_);
    }

    [[nodiscard]] bool release() const {
        const char* const first = static_cast<const char*>(bytes_);
        const bool isIntact = *first == mark_ && std::equal(first + 1, first + size_, first);
        platform::deallocate(bytes_, size_);
        return isIntact;
    }

private:
    std::size_t size_;
    char mark_;
    void* bytes_;
};

std::vector<Marked> allocateMany(int count, std::size_t size) {
    std::vector<Marked> objects;
    objects.reserve(static_cast<std::size_t>(count));
    for (int mark = 0; mark < count; ++mark) {
        objects.emplace_back(size, mark);
    }
    return objects;
}

bool releaseAll(const std::vector<Marked>& objects) {
    return std::ranges::all_of(objects, &Marked::release);
}

// The status with which a child process ends: zero if `body` returns true in good time.
template <class Body>
int statusInChild(const Body& body) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(static_cast<unsigned>(std::chrono::ceil<std::chrono::seconds>(patience).count()));
        _exit(body() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

}  // namespace

TEST_CASE(Slab, objectsOfAnySizeNeverOverlap) {
    std::mt19937 random(1);
    std::vector<Marked> objects;
    for (int round = 0; round < 4; ++round) {
        for (int mark = 0; mark < 30'000; ++mark) {
            objects.emplace_back(1 + random() % (platform::smallSize + 32), mark);
        }
        objects.emplace_back(2 * mebibyte + round, round);
        std::ranges::shuffle(objects, random);
        const std::vector<Marked> half(objects.begin() + std::ssize(objects) / 2, objects.end());
        objects.erase(objects.end() - std::ssize(half), objects.end());
        bool isIntact = false;
        std::jthread([&] { isIntact = releaseAll(half); }).join();
        CPPUNIT_ASSERT(isIntact);
    }
    CPPUNIT_ASSERT(releaseAll(objects));
}

TEST_CASE(Slab, cancelledTimersGiveTheirMemoryBack) {
    Scheduler pool(1);
    pool.setRemoveOnCancelPolicy(true);
    pool.submit(idle).get(patience);
    std::vector<ScheduledFuture<void>> futures(300'000);
    const std::int64_t before = mappedBytes();
    for (auto& future : futures) {
        future = pool.schedule(idle, 1h);
    }
    CPPUNIT_ASSERT(mappedBytes() - before > 4 * allowance);
    std::ranges::shuffle(futures, std::mt19937(1));
    for (; !futures.empty(); futures.pop_back()) {
        futures.back().cancel(false);
    }
    CPPUNIT_ASSERT(mappedBytes() - before < allowance);
}

TEST_CASE(Slab, theRoomBetweenSurvivorsIsUsedAgain) {
    std::vector<Marked> survivors;
    survivors.reserve(2000);
    const std::int64_t before = mappedBytes();
    for (int round = 0; round < 20; ++round) {
        for (int index = 0; const Marked& object : allocateMany(5000, 400)) {
            if (index++ % 50 == 0) {
                survivors.push_back(object);
            } else {
                CPPUNIT_ASSERT(object.release());
            }
        }
    }
    CPPUNIT_ASSERT(mappedBytes() - before < allowance);
    CPPUNIT_ASSERT(releaseAll(survivors));
}

TEST_CASE(Slab, aThreadThatEndsGivesItsCacheBack) {
    const auto useEverySize = [] {
        for (std::size_t size = 1; size <= platform::smallSize; size += platform::smallAlignment) {
            platform::deallocate(platform::allocate(size), size);
        }
    };
    std::jthread(useEverySize).join();
    const std::int64_t before = mappedBytes();
    for (int thread = 0; thread < 200; ++thread) {
        std::jthread(useEverySize).join();
    }
    CPPUNIT_ASSERT(mappedBytes() - before < allowance);
}

TEST_CASE(Slab, servesAThreadThatHasGivenItsCacheBack) {
    struct LastWords {
        // The first round of a thread's destructors releases the cache, so this waits for another.
        static void speak(void* erased) {
            auto& self = *static_cast<LastWords*>(erased);
            if (++self.rounds == 1) {
                pthread_setspecific(self.key, &self);
            } else {
                self.isIntact = releaseAll(allocateMany(100'000, 400));
            }
        }

        pthread_key_t key{};
        int rounds = 0;
        bool isIntact = false;
    } last;
    CPPUNIT_ASSERT_EQUAL(0, pthread_key_create(&last.key, LastWords::speak));
    std::jthread([] { platform::deallocate(platform::allocate(400), 400); }).join();
    // By now malloc has an arena for such a thread.
    const std::int64_t before = mappedBytes();
    std::jthread([&] {
        platform::deallocate(platform::allocate(400), 400);
        pthread_setspecific(last.key, &last);
    }).join();
    pthread_key_delete(last.key);
    CPPUNIT_ASSERT(last.isIntact);
    CPPUNIT_ASSERT(mappedBytes() - before < allowance);
}

TEST_CASE(Slab, aChildOfAForkFindsItUnlocked) {
    const auto churn = [] { return releaseAll(allocateMany(500, 16)); };
    const std::jthread busy([](const std::stop_token& stop) {
        // Large slots, so that the lock is often held for a call to the kernel.
        std::vector<void*> slots(20'000);
        while (!stop.stop_requested()) {
            std::ranges::generate(slots, [] { return platform::allocate(platform::smallSize); });
            for (void* const slot : slots) {
                platform::deallocate(slot, platform::smallSize);
            }
        }
    });
    for (int child = 0; child < 50; ++child) {
        CPPUNIT_ASSERT_EQUAL(0, statusInChild(churn));
    }
}

TEST_CASE(Pages, prefaultSuppliesThemAndKeepsTheirNeighboursBytes) {
    const auto pageSize = static_cast<std::size_t>(getpagesize());
    std::vector<unsigned char> statuses(8);
    const std::size_t bytes = statuses.size() * pageSize;
    auto* const first = static_cast<char*>(
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    first[0] = first[bytes - 1] = 'x';
    platform::prefault(first + 1, bytes - 2);
    CPPUNIT_ASSERT(first[0] == 'x' && first[bytes - 1] == 'x');

    const auto areResident = [&] {
        CPPUNIT_ASSERT_EQUAL(0, mincore(first, bytes, statuses.data()));
        return std::ranges::all_of(statuses, [](unsigned char status) { return status % 2 == 1; });
    };
    const bool wereResident = areResident();
    // It can do no more than this does, which Linux before 5.14 refuses.
    madvise(first, bytes, MADV_POPULATE_WRITE);
    CPPUNIT_ASSERT_EQUAL(areResident(), wereResident);
    munmap(first, bytes);
}

TEST_CASE(Slab, runningOutThrowsAndLosesNothing) {
    const auto exhaustAndRecover = [] {
        std::vector<Marked> objects;
        objects.reserve(100'000);
        const auto most = static_cast<rlim_t>(mappedBytes() + 8 * mebibyte);
        const rlimit limit{most, most};
        setrlimit(RLIMIT_AS, &limit);
        try {
            while (objects.size() < objects.capacity()) {
                objects.emplace_back(platform::smallSize, 1);
            }
            // An emulator may ignore the limit.
            return mappedBytes() > static_cast<std::int64_t>(most);
        } catch (const std::bad_alloc&) {
            return releaseAll(objects) && Marked(platform::smallSize, 2).release();
        }
    };
    CPPUNIT_ASSERT_EQUAL(0, statusInChild(exhaustAndRecover));
}

TEST_CASE(Slab, anUnloadedPluginLeavesNoBlock) {
    const auto loadAndUnload = [] {
        void* const plugin = dlopen(PLUGIN, RTLD_NOW);
        CPPUNIT_ASSERT_EQUAL(42, reinterpret_cast<int (*)()>(dlsym(plugin, "answer"))());
        dlclose(plugin);
    };
    loadAndUnload();
    const std::int64_t before = mappedBytes();
    for (int load = 0; load < 50; ++load) {
        loadAndUnload();
    }
    CPPUNIT_ASSERT(mappedBytes() - before < mebibyte);
}

}  // namespace tpe::testing
