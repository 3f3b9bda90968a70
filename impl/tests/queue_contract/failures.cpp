// When a move, an allocation or a predicate throws, the call throws and no item is lost.

#include <algorithm>

#include "queue_contract/cases.hpp"
#include "support/allocations.hpp"

namespace tpe::testing {
namespace {

// Gives a call a queue that holds 0, 1 and 2, and a caller who holds 3.
struct Holdings {
    explicit Holdings(const QueueKind& kind) : queue(kind.ofFragiles(4)) {
        for (const int value : upTo(3)) {
            queue->add(Fragile(value));
        }
    }

    void assertNothingIsLost() {
        Values found;
        const std::size_t size = queue->size();
        CPPUNIT_ASSERT_EQUAL(size, queue->drainTo(received));
        for (const Fragile& item : received) {
            found.push_back(item.value());
        }
        for (const int value : {own.value(), returned}) {
            if (value != Fragile::movedFrom) {
                found.push_back(value);
            }
        }
        std::sort(found.begin(), found.end());
        CPPUNIT_ASSERT_EQUAL(upTo(4), found);
    }

    QueueOf<Fragile> queue;
    Fragile own{3};
    int returned = Fragile::movedFrom;
    std::vector<Fragile> received;
};

bool isOdd(const Fragile& item) {
    return item.value() % 2 == 1;
}

// The sink has room beforehand: a std::vector that grows is not safe from a throwing move itself.
std::vector<Fragile>& sinkOf(Holdings& held) {
    held.received.reserve(4);
    return held.received;
}

constexpr void (*calls[])(Holdings&) = {
    [](Holdings& held) { CPPUNIT_ASSERT(held.queue->offer(std::move(held.own))); },
    [](Holdings& held) { CPPUNIT_ASSERT(held.queue->offer(std::move(held.own), patience)); },
    [](Holdings& held) { held.queue->put(std::move(held.own)); },
    [](Holdings& held) { held.returned = held.queue->poll()->value(); },
    [](Holdings& held) { held.returned = held.queue->poll(patience)->value(); },
    [](Holdings& held) { held.returned = held.queue->take().value(); },
    [](Holdings& held) { held.returned = held.queue->remove().value(); },
    [](Holdings& held) { held.returned = held.queue->removeFirstIf(isOdd)->value(); },
    [](Holdings& held) { held.queue->removeIf(isOdd, sinkOf(held)); },
    [](Holdings& held) { held.queue->drainTo(sinkOf(held)); },
};

}  // namespace

CONTRACT_CASE(storing, aThrowingMoveLosesNothing) {
    for (const auto call : calls) {
        bool threw = true;
        for (int nth = 1; threw; ++nth) {
            Holdings held(kind);
            Fragile::failMove(nth);
            threw = thrownBy([&] { call(held); }) != nullptr;
            Fragile::failMove(0);
            CPPUNIT_ASSERT(nth < 100 && (threw || nth > 1));
            sinkOf(held);
            held.assertNothingIsLost();
        }
    }
}

CONTRACT_CASE(storing, aFailedAllocationLosesNothing) {
    for (const auto call : calls) {
        atEveryAllocation([&](const Starve& starve) {
            Holdings held(kind);
            starve([&] { call(held); });
            held.assertNothingIsLost();
        });
    }
}

CONTRACT_CASE(storing, failingToGrowLosesNothing) {
    constexpr int count = 3000;
    const auto queue = kind.ofItems(count);
    for (const int value : upTo(count)) {
        for (int nth = 1; failAllocation(nth, [&] { queue->add(value); }).threw;) {
            ++nth;
        }
    }
    CPPUNIT_ASSERT_EQUAL(upTo(count), pollAll(*queue));
}

CONTRACT_CASE(storing, aThrowingPredicateLosesNothing) {
    const auto queue = filled(kind, 5);
    std::vector<Item> removed;
    const auto oneThenFail = [](Item item) {
        return item.value == 3 ? throw std::domain_error("three") : item.value == 1;
    };
    CPPUNIT_ASSERT_THROW(queue->removeIf(oneThenFail, removed), std::domain_error);
    CPPUNIT_ASSERT_THROW(queue->forEach(oneThenFail), std::domain_error);
    queue->drainTo(removed);
    std::sort(removed.begin(), removed.end());
    CPPUNIT_ASSERT_EQUAL(upTo(5), valuesOf(removed));
}

CONTRACT_CASE(storing, destroysWhatItStillHolds) {
    const int liveBefore = Fragile::liveCount();
    Holdings(kind).queue->poll();
    CPPUNIT_ASSERT_EQUAL(liveBefore, Fragile::liveCount());
}

}  // namespace tpe::testing
