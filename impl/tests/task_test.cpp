// The two type-erased callables: Task and Callback.

#include "tpe/task.hpp"

#include <algorithm>
#include <array>

#include "support/allocations.hpp"
#include "support/items.hpp"
#include "support/pools.hpp"

namespace tpe::testing {
namespace {

struct Urgent {
    void operator()() const {}
    [[nodiscard]] int priority() const { return level; }
    [[nodiscard]] std::chrono::seconds getDelay() const { return std::chrono::seconds(level); }

    int level;
};

struct SelfAllocating {
    static void* operator new(std::size_t bytes) {
        ++onHeap;
        return ::operator new(bytes);
    }
    static void operator delete(void* memory) {
        --onHeap;
        ::operator delete(memory);
    }
    void operator()() const {}

    static inline int onHeap = 0;
    std::array<void*, 4> words{};
};

template <class F>
std::int64_t allocationsToHold(F callable) {
    const std::int64_t before = allocationCount();
    Task first(std::move(callable));
    Task second(std::move(first));
    second.run();
    return allocationCount() - before;
}

void assertIsUrgent(const Task& task) {
    CPPUNIT_ASSERT(task.priority() == 3 && task.getDelay() == Duration(3s));
    CPPUNIT_ASSERT(task.target<Urgent>() != nullptr && task.target<Urgent>()->level == 3);
    CPPUNIT_ASSERT(task.target<int>() == nullptr);
}

}  // namespace

static_assert(!std::is_copy_constructible_v<Task> && std::is_nothrow_move_constructible_v<Task>);
static_assert(!std::is_constructible_v<Task, int> && !std::is_constructible_v<Task, void (*)(int)>);

TEST_CASE(Task, anEmptyOneHasNoIdAndCannotRun) {
    Task task;
    CPPUNIT_ASSERT(!task && task == TaskId() && !task.isCancelled());
    CPPUNIT_ASSERT(task.priority() == 0 && task.target<Urgent>() == nullptr);
    CPPUNIT_ASSERT_THROW(task.run(), std::bad_function_call);
}

TEST_CASE(Task, holdsThreePointersInPlace) {
    CPPUNIT_ASSERT(allocationsToHold([words = std::array<void*, 3>()] { return words[0]; }) == 0);
    CPPUNIT_ASSERT(allocationsToHold([shared = std::make_shared<int>()] {}) == 0);
    CPPUNIT_ASSERT(allocationsToHold([words = std::array<void*, 4>()] { return words[0]; }) == 1);
    CPPUNIT_ASSERT(allocationsToHold([fragile = Fragile(1)] {}) == 1);
}

TEST_CASE(Task, respectsItsCallablesAlignment) {
    struct alignas(64) Aligned {
        void operator()() const {}
    };
    const Task task = Aligned();
    CPPUNIT_ASSERT(reinterpret_cast<std::uintptr_t>(task.target<Aligned>()) % 64 == 0);
}

TEST_CASE(Task, usesItsCallablesOperatorNew) {
    Task task = SelfAllocating();
    CPPUNIT_ASSERT_EQUAL(1, SelfAllocating::onHeap);
    task = nullptr;
    CPPUNIT_ASSERT_EQUAL(0, SelfAllocating::onHeap);
}

TEST_CASE(Task, movesItsIdAndItsCallable) {
    const auto shared = std::make_shared<int>(0);
    Task first([shared] { ++*shared; });
    Task second([shared] {});
    const TaskId id = first.id();
    second = std::move(first);
    // NOLINTNEXTLINE(bugprone-use-after-move): a moved-from task is empty
    CPPUNIT_ASSERT(!first && first == TaskId() && second == id && shared.use_count() == 2);
    second();
    second.run();
    second = nullptr;
    CPPUNIT_ASSERT(*shared == 2 && shared.use_count() == 1);
}

TEST_CASE(Task, idsDifferAcrossThreadsAndBlocks) {
    constexpr std::size_t each = 70'000;
    std::vector<std::uint64_t> ids(2 * each);
    const auto draw = [&](std::size_t first) {
        std::generate_n(&ids[first], each, [] { return TaskId::next().value(); });
    };
    Background other([&] { draw(0); });
    draw(each);
    other.join();
    std::sort(ids.begin(), ids.end());
    CPPUNIT_ASSERT(ids[0] != TaskId().value());
    CPPUNIT_ASSERT(std::adjacent_find(ids.begin(), ids.end()) == ids.end());
}

TEST_CASE(Task, showsItsCallableEvenThroughSubmit) {
    assertIsUrgent(Urgent{3});
    TestPool pool(1, 1, 0s, unboundedQueue(), {.threadFactory = refusingFactory()});
    pool.submit(Urgent{3});
    pool.submit(Task(Urgent{3}));
    pool.submit(Urgent{3}, "result");
    const std::vector<Task> queued = pool.shutdownNow();
    CPPUNIT_ASSERT(queued.size() == 3);
    std::for_each(queued.begin(), queued.end(), assertIsUrgent);
}

TEST_CASE(Callback, copiesShareOneMoveOnlyCallable) {
    const Callback<int()> first = [count = std::make_unique<int>(0)] { return ++*count; };
    const std::vector copies(2, first);
    CPPUNIT_ASSERT(first() == 1 && copies[0]() == 2 && copies[1] == first);
    CPPUNIT_ASSERT(first.target<Urgent>() == nullptr);
}

TEST_CASE(Callback, anEmptyCallableMakesAnEmptyOne) {
    const Callback<void()> empty = std::function<void()>();
    CPPUNIT_ASSERT(!empty && !Callback<void()>(static_cast<void (*)()>(nullptr)));
    CPPUNIT_ASSERT_THROW(empty(), std::bad_function_call);
}

}  // namespace tpe::testing
