// Copies of plain structs, whose hooks GCC gets right only with the plugin.

#include "case.hpp"

namespace cases {
namespace {

template <std::size_t count>
struct Readings {
    std::array<int, count> values;
};

template <std::size_t count>
[[gnu::noinline]] Readings<count> takeReadings() {
    Readings<count> readings{};
    escape(&readings);
    return readings;
}

template <std::size_t count>
[[gnu::noinline]] void showReadings(Readings<count> readings) {
    escape(&readings);
}

void timeOfLastUse(bool isRight) {
    std::chrono::steady_clock::time_point last;
    const auto touch = [&] { last = std::chrono::steady_clock::now(); };
    underLock(isRight, touch, touch);
}

template <std::size_t count>
void resultIsAssigned(bool isRight) {
    Readings<count> shared{};
    underLock(
        isRight, [&] { shared = takeReadings<count>(); }, [&] { use(shared.values.back()); });
}

template <std::size_t count>
void passedByValue(bool isRight) {
    Readings<count> shared{};
    underLock(
        isRight, [&] { showReadings(shared); }, [&] { shared.values.back() = 1; });
}

// A copy reaches neither the members in its base's padding, nor those that overlap an empty one.
void neighboursOfACopy(bool isRight) {
    struct Empty {};
    struct Base {
        long wide = 0;
        char narrow = 0;
    };
    struct Whole : Base {
        char inPadding = 0;
    };
    struct Overlapping {
        [[no_unique_address]] Empty empty;
        char first = 0;
    };
    Whole whole;
    Overlapping overlapping;
    Base& base = whole;
    const auto copyParts = [&] {
        [](Base /*part*/, Empty /*nothing*/) {}(base, overlapping.empty);
        base = [] { return Base(); }();
        overlapping.empty = [] { return Empty(); }();
    };
    together(
        {copyParts, [&] { overlapping.first = (isRight ? whole.inPadding : whole.narrow) = 1; }});
}

template <class Wide>
void copyOfABase(bool isRight) {
    struct Base {
        Wide wide{};
        char narrow = 0;
    };
    struct Whole : Base {
        char inPadding = 0;
    };
    static_assert(sizeof(Whole) == sizeof(Base));
    Whole whole;
    const auto copyBase = [&] {
        const Base copy = static_cast<const Base&>(whole);
        escape(&copy);
    };
    together({copyBase, [&] { (isRight ? whole.inPadding : whole.narrow) = 1; }});
}

// A call that throws has no result to write.
void resultOfAThrow(bool isRight) {
    Readings<4> shared{};
    const auto takeUnlessRight = [&]() __attribute__((noinline)) {
        return isRight ? throw 0 : takeReadings<4>();
    };
    const auto renew = [&] {
        try {
            shared = takeUnlessRight();
        } catch (int code) {
            use(code);
        }
    };
    together({renew, [&] { use(shared.values.back()); }});
}

constexpr const char* atTheCopy = "copies.cpp:[0-9]+";

constexpr std::array copyTable{
    Case{"time-of-last-use", timeOfLastUse, "data-race", atTheCopy},
    Case{"result-in-registers", resultIsAssigned<4>, "data-race", atTheCopy},
    Case{"result-in-memory", resultIsAssigned<40>, "data-race", atTheCopy},
    Case{"argument-in-registers", passedByValue<4>, "data-race", atTheCopy},
    Case{"argument-in-memory", passedByValue<40>, "data-race", atTheCopy},
    Case{"result-of-a-throw", resultOfAThrow, "data-race", atTheCopy},
    Case{"neighbours-of-a-copy", neighboursOfACopy, "data-race", atTheCopy},
    Case{"base-of-4-bytes", copyOfABase<short>, "data-race", atTheCopy},
    Case{"base-of-8-bytes", copyOfABase<int>, "data-race", atTheCopy},
    Case{"base-of-16-bytes", copyOfABase<long>, "data-race", atTheCopy},
    Case{"base-of-48-bytes", copyOfABase<std::array<long, 5>>, "data-race", atTheCopy},
};

}  // namespace

std::span<const Case> copyCases() {
#ifdef TPE_GCC_PLUGIN
    return copyTable;
#else
    return std::span(copyTable).first(0);
#endif
}

}  // namespace cases
