// LinkedBlockingQueue<Task> packs its tasks.

#include <bit>

#include "support/allocations.hpp"
#include "support/pools.hpp"
#include "tpe/linked_blocking_queue.hpp"

namespace tpe::testing {
namespace {

using detail::TaskAccess;
using detail::TaskPacking;

// It notices a move that only copies its bytes.
struct Anchored {
    Anchored(std::vector<int>& runs, int value) : log(&runs), number(value) {}
    Anchored(Anchored&& other) noexcept
        : log(other.log), number(other.self == &other ? other.number : -1) {}

    void operator()() const { log->push_back(self == this ? number : -1); }
    [[nodiscard]] int priority() const { return number; }
    [[nodiscard]] std::chrono::seconds getDelay() const { return std::chrono::seconds(number); }

    std::vector<int>* log;
    int number;
    const Anchored* self = this;
};
static_assert(detail::StoredCallable<Anchored>::inPlace);

TaskId idTooWideToPack(int number) {
    return std::bit_cast<TaskId>(std::uint64_t{1} << 54 | static_cast<std::uint64_t>(number));
}

// Every second one has an id that does not fit.
std::vector<TaskId> addAnchored(BlockingQueue<Task>& queue, std::vector<int>& runs, int count) {
    std::vector<TaskId> ids;
    for (int number = 0; number < count; ++number) {
        ids.push_back(number % 2 == 0 ? TaskId::next() : idTooWideToPack(number));
        queue.add(TaskAccess::withId(ids.back(), Anchored(runs, number)));
    }
    return ids;
}

}  // namespace

TEST_CASE(PackedTasks, keepTheirIdsAndCallablesThroughARemoval) {
    LinkedBlockingQueue<Task> queue;
    std::vector<int> runs;
    const std::vector<TaskId> ids = addAnchored(queue, runs, 6);
    CPPUNIT_ASSERT(queue.remove(ids[3]) && queue.remove(ids[4]));
    for (const std::size_t number : {0U, 1U, 2U, 5U}) {
        Task task = queue.remove();
        CPPUNIT_ASSERT(task == ids[number]);
        task();
    }
    CPPUNIT_ASSERT(queue.isEmpty() && runs == (std::vector{0, 1, 2, 5}));
}

TEST_CASE(PackedTasks, showAVisitorTheCallableItself) {
    LinkedBlockingQueue<Task> queue;
    std::vector<int> runs;
    const std::vector<TaskId> ids = addAnchored(queue, runs, 4);
    int number = 0;
    queue.forEach([&](const Task& task) {
        const auto* const callable = task.target<Anchored>();
        CPPUNIT_ASSERT(callable != nullptr && callable->self == callable);
        CPPUNIT_ASSERT(task == ids[static_cast<std::size_t>(number)] && !task.isCancelled());
        CPPUNIT_ASSERT(task.priority() == number && task.getDelay() == Duration(number * 1s));
        ++number;
    });
    CPPUNIT_ASSERT_EQUAL(4, number);
}

TEST_CASE(PackedTasks, endWithTheirQueue) {
    const auto shared = std::make_shared<int>();
    {
        LinkedBlockingQueue<Task> queue;
        queue.add([shared] {});
        queue.add(TaskAccess::withId(idTooWideToPack(0), [shared] {}));
        CPPUNIT_ASSERT(shared.use_count() == 3);
    }
    CPPUNIT_ASSERT(shared.use_count() == 1);
}

TEST_CASE(PackedTasks, stayWithTheCallerIfTheHeapIsFull) {
    LinkedBlockingQueue<Task> queue;
    Task task = TaskAccess::withId(idTooWideToPack(0), [] {});
    CPPUNIT_ASSERT(failAllocation(1, [&] { queue.add(std::move(task)); }).threw);
    // NOLINTNEXTLINE(bugprone-use-after-move): a refused task is not moved from
    CPPUNIT_ASSERT(task == idTooWideToPack(0) && queue.isEmpty());
}

TEST_CASE(PackedTasks, mayBeOfAnyNumberOfTypes) {
    // A table of operations is all that tells types apart. The gaps make their hashes collide.
    constexpr std::size_t types = 2 * TaskPacking::mostTypes;
    constexpr std::size_t gap = 4;
    std::vector<detail::TaskOperations> tables(types * gap);
    LinkedBlockingQueue<Task> queue;
    std::size_t onHeap = 0;
    for (std::size_t type = 0; type < types; ++type) {
        detail::TaskOperations& table = tables[type * gap];
        table.delay = type % 3 == 0 ? nullptr : +[](detail::TaskStorage&) { return Duration(1s); };
        detail::TaskStorage storage{};
        const std::int64_t before = liveBytes();
        queue.add(TaskAccess::assemble(TaskId::next(), table, storage));
        onHeap += liveBytes() != before ? 1U : 0U;
    }
    // The margin is for new segments.
    CPPUNIT_ASSERT(onHeap >= types / 2 && onHeap < types / 2 + 10);
    for (std::size_t type = 0; type < types; ++type) {
        CPPUNIT_ASSERT(TaskAccess::hasDelay(queue.remove()) == (type % 3 != 0));
    }
}

}  // namespace tpe::testing
