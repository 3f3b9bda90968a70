// The standard library tells of a thread's end only through the destructor of a thread_local, which
// exit() runs too. It is exit() if the thread is still inside a StackMark.

#include <array>
#include <cstddef>
#include <utility>

#include "native/thread_data.hpp"
#include "tpe/platform/native/unwinding.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

constinit thread_local int openMarks = 0;
constinit thread_local int marksAtExit = 0;
constinit thread_local std::size_t watchesUsed = 0;

struct EndWatch {
    ~EndWatch() {
        if (openMarks == 0) {
            releaseThreadData(data);
        } else {
            marksAtExit = openMarks;
        }
    }

    ThreadData* data;
};

template <std::size_t>
void startWatch(ThreadData* data) {
    thread_local const EndWatch watch{data};
}

// A thread that we did not start may have older thread_local variables, whose destructors run after
// the watch's. Each that uses the library gets new data, and a thread_local cannot live twice.
template <std::size_t... index>
constexpr auto watchesFor(std::index_sequence<index...> /*indices*/) {
    return std::array{&startWatch<index>...};
}

constexpr auto watches = watchesFor(std::make_index_sequence<32>());

}  // namespace

void prepareForThreadEnds() {}

void releaseAtThreadEnd(ThreadData* data) {
    if (watchesUsed < watches.size()) {
        watches[watchesUsed++](data);
    }
}

StackMark::StackMark() : depth_(++openMarks) {}

StackMark::~StackMark() {
    --openMarks;
}

bool StackMark::isExitingBelow() const {
    return depth_ <= marksAtExit;
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
