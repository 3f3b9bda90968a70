// The calls that never wait.

#include <algorithm>
#include <numeric>
#include <random>

#include "queue_contract/cases.hpp"

namespace tpe::testing {

CONTRACT_CASE(all, startsEmpty) {
    const auto queue = kind.ofItems(3);
    std::vector<Item> sink;
    CPPUNIT_ASSERT(queue->isEmpty() && queue->size() == 0);
    CPPUNIT_ASSERT(!queue->poll() && !queue->peek() && queue->toArray().empty());
    CPPUNIT_ASSERT(!queue->contains(0) && !queue->remove(0) && queue->drainTo(sink) == 0);
    CPPUNIT_ASSERT_THROW(queue->remove(), NoSuchElementException);
    CPPUNIT_ASSERT_THROW(static_cast<void>(queue->element()), NoSuchElementException);
    queue->clear();
    CPPUNIT_ASSERT(queue->isEmpty());
}

CONTRACT_CASE(all, refusesAnEmptyTask) {
    const auto queue = kind.ofTasks(3);
    CPPUNIT_ASSERT_THROW(static_cast<void>(queue->offer(Task())), std::invalid_argument);
    CPPUNIT_ASSERT_THROW(static_cast<void>(queue->offer(Task(), moment)), std::invalid_argument);
    CPPUNIT_ASSERT_THROW(queue->put(Task()), std::invalid_argument);
    CPPUNIT_ASSERT_THROW(queue->add(Task()), std::invalid_argument);
    CPPUNIT_ASSERT(queue->isEmpty());
}

CONTRACT_CASE(all, neverContainsAnEmptyTask) {
    const auto queue = kind.ofTasks(1);
    static_cast<void>(queue->offer([] {}));
    CPPUNIT_ASSERT(!queue->contains(Task().id()) && !queue->remove(Task().id()));
}

CONTRACT_CASE(bounded, refusesACapacityBelowOne) {
    ASSERT_THROWS_SAYING(kind.ofItems(0), std::invalid_argument, "capacity", "0");
    ASSERT_THROWS_SAYING(kind.ofItems(-7), std::invalid_argument, "capacity", "-7");
}

CONTRACT_CASE(storing, everyWayInAndOutKeepsTheOrder) {
    const auto queue = kind.ofItems(8);
    const std::vector<Item> copied{4, 5, 6, 7};
    CPPUNIT_ASSERT(queue->offer(0) && queue->offer(1, patience) && queue->add(2));
    queue->put(3);
    CPPUNIT_ASSERT(queue->offer(copied[0]) && queue->offer(copied[1], patience));
    CPPUNIT_ASSERT(queue->add(copied[2]));
    queue->put(copied[3]);

    const Values taken{queue->poll()->value, queue->poll(Duration::zero())->value,
                       queue->poll(patience)->value, queue->take().value, queue->remove().value};
    CPPUNIT_ASSERT_EQUAL(upTo(5), taken);
    CPPUNIT_ASSERT_EQUAL((Values{5, 6, 7}), pollAll(*queue));
}

CONTRACT_CASE(storing, lookingRemovesNothing) {
    const auto queue = filled(kind, 3);
    CPPUNIT_ASSERT(queue->peek() == Item(0) && queue->element() == Item(0));
    CPPUNIT_ASSERT(queue->contains(2) && !queue->contains(3));
    CPPUNIT_ASSERT(queue->size() == 3 && !queue->isEmpty());
    CPPUNIT_ASSERT_EQUAL(upTo(3), valuesOf(queue->toArray()));
    CPPUNIT_ASSERT_EQUAL(upTo(3), pollAll(*queue));
}

CONTRACT_CASE(storing, everyWalkMeetsEachItemOnce) {
    constexpr int count = 4;
    const auto queue = filled(kind, count);
    // Each round moves the items one place further round an array.
    for (int next = count; next < 3 * count; ++next) {
        Values visited;
        Values tested;
        queue->forEach([&](Item item) { visited.push_back(item.value); });
        queue->removeIf([&](Item item) {
            tested.push_back(item.value);
            return false;
        });
        Values expected(count);
        std::iota(expected.begin(), expected.end(), next - count);
        for (Values walk : {visited, tested, valuesOf(queue->toArray())}) {
            if (kind.room == Room::sorted) {
                std::sort(walk.begin(), walk.end());
            }
            CPPUNIT_ASSERT_EQUAL(expected, walk);
        }
        queue->remove();
        queue->add(next);
    }
}

CONTRACT_CASE(bounded, sizeAndRemainingCapacityAddUp) {
    const auto queue = filled(kind, 4);
    for (std::size_t room = 0; room <= 4; ++room) {
        CPPUNIT_ASSERT_EQUAL(room, queue->remainingCapacity());
        CPPUNIT_ASSERT_EQUAL(4 - room, queue->size());
        queue->poll();
    }
}

// Large enough for a producer to pause in the hope of more room.
CONTRACT_CASE(bounded, fillsItsLastPlacesThoughNobodyTakes) {
    const auto queue = filled(kind, 100);
    CPPUNIT_ASSERT(queue->poll() && queue->poll());
    CPPUNIT_ASSERT(queue->offer(100) && queue->offer(101) && !queue->offer(102));
}

CONTRACT_CASE(unbounded, alwaysHasRoom) {
    CPPUNIT_ASSERT_EQUAL(std::size_t{unbounded}, kind.ofItems(1)->remainingCapacity());
    CPPUNIT_ASSERT(filled(kind, 5000)->remainingCapacity() >= unbounded - 5000);
}

CONTRACT_CASE(limited, aRefusedItemStaysWithTheCaller) {
    const auto queue = kind.ofTasks(1);
    static_cast<void>(queue->offer([] {}));
    Task task([] {});
    const TaskId id = task.id();
    // NOLINTBEGIN(bugprone-use-after-move): that it is not moved from is the point
    CPPUNIT_ASSERT(!queue->offer(std::move(task)));
    CPPUNIT_ASSERT(!queue->offer(std::move(task), moment));
    CPPUNIT_ASSERT_THROW(queue->add(std::move(task)), IllegalStateException);
    CPPUNIT_ASSERT(task && task == id && queue->remainingCapacity() == 0);
    // NOLINTEND(bugprone-use-after-move)
}

CONTRACT_CASE(storing, removeTakesOneMatch) {
    const auto queue = kind.ofItems(5);
    for (const int value : {0, 1, 1, 2, 3}) {
        queue->add(value);
    }
    CPPUNIT_ASSERT(queue->remove(1) && queue->remove(3) && !queue->remove(3));
    CPPUNIT_ASSERT_EQUAL((Values{0, 1, 2}), pollAll(*queue));
}

CONTRACT_CASE(storing, removingFromAnyPlaceMakesRoomAtTheEnd) {
    for (const int removed : upTo(3)) {
        const auto queue = filled(kind, 3);
        CPPUNIT_ASSERT(queue->remove(removed) && !queue->contains(removed) && queue->offer(3));
        Values expected = upTo(4);
        std::erase(expected, removed);
        CPPUNIT_ASSERT_EQUAL(expected, pollAll(*queue));
    }
}

CONTRACT_CASE(storing, findsATaskByItsId) {
    const auto queue = kind.ofTasks(2);
    Task task([] {});
    const TaskId id = task.id();
    queue->add([] {});
    queue->add(std::move(task));
    CPPUNIT_ASSERT(queue->contains(id) && queue->remove(id));
    CPPUNIT_ASSERT(!queue->contains(id) && queue->size() == 1);
}

CONTRACT_CASE(storing, removeIfTakesEveryMatch) {
    const auto queue = filled(kind, 7);
    std::vector<Item> removed;
    CPPUNIT_ASSERT(queue->removeIf([](Item item) { return item.value % 3 == 0; }, removed) == 3);
    std::sort(removed.begin(), removed.end());
    CPPUNIT_ASSERT_EQUAL((Values{0, 3, 6}), valuesOf(removed));
    CPPUNIT_ASSERT_EQUAL((Values{1, 2, 4, 5}), pollAll(*queue));
}

CONTRACT_CASE(storing, clearLeavesAUsableQueue) {
    const auto queue = filled(kind, 3);
    queue->clear();
    CPPUNIT_ASSERT(queue->isEmpty() && queue->add(9));
    CPPUNIT_ASSERT_EQUAL(Values{9}, pollAll(*queue));
}

CONTRACT_CASE(storing, drainToAppendsUpToItsLimit) {
    const auto queue = filled(kind, 5);
    std::vector<Item> sink;
    CPPUNIT_ASSERT(queue->drainTo(sink, 0) == 0 && queue->drainTo(sink, 2) == 2);
    CPPUNIT_ASSERT(queue->size() == 3 && queue->drainTo(sink) == 3 && queue->isEmpty());
    CPPUNIT_ASSERT_EQUAL(upTo(5), valuesOf(sink));
}

// Long enough to wrap around an array and to cross the joints of a segmented queue many times.
CONTRACT_CASE(storing, agreesWithAListOverRandomCalls) {
    constexpr std::size_t capacity = 1500;
    const auto queue = kind.ofItems(capacity);
    Values expected;
    std::minstd_rand random(1);
    for (int round = 0, next = 0; round < 40; ++round) {
        for (auto count = random() % capacity; count > 0 && expected.size() < capacity; --count) {
            queue->add(next);
            expected.push_back(next++);
        }
        const auto divisor = static_cast<int>(random() % 9) + 2;
        const auto isMultiple = [&](Item item) { return item.value % divisor == 0; };
        CPPUNIT_ASSERT_EQUAL(std::erase_if(expected, isMultiple), queue->removeIf(isMultiple));
        const int victim = next - static_cast<int>(random() % capacity);
        CPPUNIT_ASSERT_EQUAL(std::erase(expected, victim) == 1, queue->remove(victim));
        for (auto count = random() % capacity; count > 0 && !expected.empty(); --count) {
            CPPUNIT_ASSERT_EQUAL(expected.front(), queue->remove().value);
            expected.erase(expected.begin());
        }
        CPPUNIT_ASSERT_EQUAL(expected.size(), queue->size());
    }
    CPPUNIT_ASSERT_EQUAL(expected, pollAll(*queue));
}

}  // namespace tpe::testing
