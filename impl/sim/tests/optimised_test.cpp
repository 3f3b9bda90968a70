// What an optimiser would hide from the hooks. Unlike the other tests, it is compiled with -O2.

#include <algorithm>
#include <array>
#include <cstddef>

#include "impl/sim/tests/sim_assertions.hpp"

namespace tpe::testing {
namespace {

// Of a size that the compiler knows, and that fits no register.
TEST_CASE(AnyMemory, theStandardAlgorithmsAreAccesses) {
    static constexpr std::size_t size = 12;
    const auto writeBeside = [](std::size_t index, auto read) {
        return sim::check([index, read] {
            std::array<char, size + 1> bytes{};
            std::array<char, size> other{};
            inParallel([&] { bytes[index] = 1; }, [&] { read(bytes.data(), other); });
        });
    };
    const auto copy = [](const char* bytes, auto& to) { std::copy_n(bytes, size, to.begin()); };
    const auto compare = [](const char* bytes, auto& with) {
        with[0] = std::equal(bytes, bytes + size, with.begin()) ? 1 : 2;
    };
    assertFailsSaying("data race", writeBeside(size - 1, copy));
    assertFailsSaying("data race", writeBeside(size - 1, compare));
    assertHoldsCompletely(writeBeside(size, copy));
    assertHoldsCompletely(writeBeside(size, compare));
}

}  // namespace
}  // namespace tpe::testing
