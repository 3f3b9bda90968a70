#include "tpe/platform/native/spin.hpp"

#include <algorithm>
#include <thread>

#include "native/relax.hpp"
#include "tpe/platform/native/thread.hpp"
#include "tpe/platform/native/unwinding.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

using namespace std::chrono_literals;

constexpr int mostSkips = 63;
// A success, which spares the cost of parking, puts a little time by for later spins. So a steady
// flow outlasts a hiccup, and a slow one soon stops spinning.
constexpr std::chrono::nanoseconds savedPerSuccess = 1us;
constexpr std::chrono::nanoseconds mostSavings = 200us;

struct SpinHistory {
    int skipsLeft = 0;
    int skipsPerFailure = 0;
    std::chrono::nanoseconds savings{};
};

SpinHistory& historyOf(Spin::Kind kind) {
    static constinit thread_local SpinHistory ofUsual;
    static constinit thread_local SpinHistory ofBrief;
    static constinit thread_local SpinHistory ofBriefAndUnobtrusive;
    static constinit thread_local SpinHistory ofThreadsEnd;
    switch (kind) {
        case Spin::Kind::brief:
            return ofBrief;
        case Spin::Kind::briefAndUnobtrusive:
            return ofBriefAndUnobtrusive;
        case Spin::Kind::threadsEnd:
            return ofThreadsEnd;
        default:
            return ofUsual;
    }
}

std::chrono::nanoseconds lengthOf(Spin::Kind kind) {
    switch (kind) {
        case Spin::Kind::brief:
        case Spin::Kind::briefAndUnobtrusive:
            return 2us;
        case Spin::Kind::threadsEnd:
            return 100us;
        default:
            // About the cost of parking and being woken, so a failure at most doubles that cost.
            return 20us + historyOf(kind).savings;
    }
}

int pausesPerLook(Spin::Kind kind) {
    switch (kind) {
        case Spin::Kind::unobtrusive:
            return 256;
        case Spin::Kind::briefAndUnobtrusive:
            return 96;
        default:
            return 4;
    }
}

bool takeSkip(SpinHistory& history) {
    if (history.skipsLeft == 0) {
        return false;
    }
    --history.skipsLeft;
    return true;
}

}  // namespace

void giveWay(int round) {
    constexpr int shortRounds = 6;
    constexpr int roundsBeforeSleeping = 100;
    if (round < shortRounds) {
        relax(1 << round);
    } else if (round < roundsBeforeSleeping) {
        std::this_thread::yield();
    } else {
        // A yield does not make room for a thread of lower priority.
        const CancelDeferred deferred;
        std::this_thread::sleep_for(50us);
    }
}

Spin::Spin(Kind kind) : kind_(kind), isSkipped_(takeSkip(historyOf(kind))) {}

bool Spin::pause() {
    constexpr int looksPerReadingOfClock = 16;
    if (isSkipped_) {
        return false;
    }
    if (looksSeldom(kind_) || ++round_ % looksPerReadingOfClock == 0) {
        const std::chrono::nanoseconds time = now();
        if (end_ == 0ns) {
            end_ = time + lengthOf(kind_);
        }
        timeLeft_ = end_ - time;
        if (timeLeft_ <= 0ns) {
            SpinHistory& history = historyOf(kind_);
            history.skipsPerFailure = std::min(2 * history.skipsPerFailure + 1, mostSkips);
            history.skipsLeft = history.skipsPerFailure;
            history.savings = 0ns;
            return false;
        }
    }
    relax(pausesPerLook(kind_));
    return true;
}

void Spin::succeeded() {
    SpinHistory& history = historyOf(kind_);
    history.skipsPerFailure = 0;
    history.savings = std::min(std::min(history.savings, timeLeft_) + savedPerSuccess, mostSavings);
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
