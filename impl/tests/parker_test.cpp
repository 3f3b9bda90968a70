#include <array>

#include "support/pools.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe::testing {

// The portable platform puts sleepers in one line if they are a multiple of 251 bytes apart.
TEST_CASE(Parker, wakesItsOwnSleeperAmongOthersInLine) {
    constexpr std::size_t apart = 251;
    std::array<detail::platform::Parker, 3 * apart> parkers;
    const auto parkAt = [&](std::size_t place, std::chrono::nanoseconds time) {
        parkers[place * apart].parkUntil(detail::platform::now() + time, "a test", {});
    };
    Background first([&] { parkAt(0, 2 * patience); });
    first.awaitBlocked();
    // One that times out leaves the line, and so may join it again.
    parkAt(1, 1ms);
    Background second([&] { parkAt(1, 2 * patience); });
    second.awaitBlocked();
    Background third([&] { parkAt(2, 2 * patience); });
    third.awaitBlocked();

    parkers[apart].unpark();
    second.join();
    CPPUNIT_ASSERT(!first.isDone() && !third.isDone());
    parkers[2 * apart].unpark();
    third.join();
    parkers[0].unpark();
    first.join();
}

}  // namespace tpe::testing
