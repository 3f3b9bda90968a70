// The one allocation that holds a future and the counts of its references.

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "support/allocations.hpp"
#include "support/pools.hpp"
#include "tpe/future_task.hpp"

namespace tpe::testing {
namespace {

template <std::size_t alignment>
void assertAlignsItsCallable() {
    struct alignas(alignment) Aligned {
        bool operator()() const { return reinterpret_cast<std::uintptr_t>(this) % alignment == 0; }
    };
    // One could be aligned by chance.
    std::vector<FutureTask<bool>> futures;
    for (int count = 0; count < 20; ++count) {
        futures.emplace_back(Aligned()).run();
        CPPUNIT_ASSERT(futures.back().get());
    }
}

}  // namespace

TEST_CASE(FutureMemory, isAlignedForItsCallable) {
    assertAlignsItsCallable<16>();
    assertAlignsItsCallable<32>();
    assertAlignsItsCallable<256>();
}

TEST_CASE(FutureMemory, isFreedIfTheCallableIsRefused) {
    const std::int64_t before = liveBytes();
    CPPUNIT_ASSERT_THROW(FutureTask(std::function<int()>{}), std::invalid_argument);
    const std::int64_t after = liveBytes();
    CPPUNIT_ASSERT_EQUAL(before, after);
}

TEST_CASE(FutureMemory, goesWithTheLastDependentAndTheResultWithTheLastHandle) {
    const auto result = std::make_shared<int>();
    const auto chain = [&] {
        const FutureTask source([&] { return std::shared_ptr(result); });
        source.run();
        return source.then([](const std::shared_ptr<int>&) {});
    };
    // The first makes the thread's own record.
    chain();
    const std::int64_t before = liveBytes();
    Future<void> dependent = chain();
    CPPUNIT_ASSERT(dependent.isDone() && result.use_count() == 1);
    dependent = {};
    const std::int64_t after = liveBytes();
    CPPUNIT_ASSERT_EQUAL(before, after);
}

TEST_CASE(FutureMemory, mayHoldAResultThatHasAFutureOfItsOwnType) {
    struct Node {
        int value;
        Future<Node> next;
    };
    const FutureTask last([] { return Node{2, {}}; });
    const FutureTask first([&] { return Node{1, last}; });
    last.run();
    first.run();
    CPPUNIT_ASSERT_EQUAL(2, first.get().next.get().value);
}

}  // namespace tpe::testing
