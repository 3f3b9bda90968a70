#include "impl/race/calls/clocks.hpp"

#include <sys/time.h>

#include <cerrno>

#include "impl/race/calls/strings.hpp"

namespace tpe::race {
namespace {

using std::chrono::nanoseconds;
using std::chrono::seconds;

constexpr long nanosecondsInASecond = 1'000'000'000;
// Later deadlines are what programs write for "never".
constexpr seconds horizon = std::chrono::years(200);

// What the clock shows when the program begins. It is fixed, so that a schedule replays.
seconds originOf(clockid_t clock) {
    switch (clock) {
        case CLOCK_REALTIME:
        case CLOCK_REALTIME_COARSE:
        case CLOCK_REALTIME_ALARM:
        case CLOCK_TAI:
            return seconds(1'800'000'000);
        case CLOCK_MONOTONIC:
        case CLOCK_MONOTONIC_COARSE:
        case CLOCK_MONOTONIC_RAW:
        case CLOCK_BOOTTIME:
        case CLOCK_BOOTTIME_ALARM:
            return seconds(100'000);
        default:
            return seconds(0);
    }
}

std::optional<Deadline> deadlineFrom(nanoseconds base, const timespec* time) {
    if (time != nullptr && (time->tv_nsec < 0 || time->tv_nsec >= nanosecondsInASecond)) {
        return std::nullopt;
    }
    if (time == nullptr || time->tv_sec > (horizon - std::chrono::ceil<seconds>(base)).count() ||
        time->tv_sec >= std::chrono::floor<seconds>(nanoseconds::max()).count()) {
        return engine::noDeadline;
    }
    return base + seconds(std::max<time_t>(time->tv_sec, 0)) + nanoseconds(time->tv_nsec);
}

template <class Time>
void deliverTime(std::uintptr_t caller, Time* variable, Time time) {
    noteBytes(caller, variable, sizeof(time), true);
    *variable = time;
}

}  // namespace

std::optional<Deadline> deadlineAt(clockid_t clock, const timespec* time) {
    return deadlineFrom(-originOf(clock), time);
}

std::optional<Deadline> deadlineAfter(const timespec* duration) {
    const bool isNegative = duration != nullptr && duration->tv_sec < 0;
    return isNegative ? std::nullopt : deadlineFrom(world->time.now(), duration);
}

timespec timespecOf(nanoseconds duration) {
    return {duration.count() / nanosecondsInASecond, duration.count() % nanosecondsInASecond};
}

timespec readClock(const Call& call, clockid_t clock) {
    call.step({"read the clock"}, engine::Kind::load, engine::clockObject);
    world->time.noteReading();
    if (world->progress.isWatching()) {
        world->progress.noteClock();
    }
    return timespecOf(originOf(clock) + world->time.now());
}

long sleepUntil(const Call& call, std::optional<Deadline> deadline) {
    if (!deadline) {
        return -EINVAL;
    }
    call.await({.action = {"sleep"},
                .operation = {.kind = engine::Kind::wait,
                              .isSleep = true,
                              .object = engine::clockObject,
                              .deadline = *deadline},
                .options = [] { return engine::optionIf(false); },
                .isCancellationPoint = true});
    call.endIfCancelled();
    return 0;
}

void yieldThread(const Call& call) {
    // An object of its own, so that a loop of yields counts as polling.
    call.step({"yield"}, engine::Kind::load, addressOf(&call.thread()));
    world->time.noteYield();
    world->noteFailedAttempt();
}

// The C library reads clocks without a system call.

TPE_INTERPOSE(int, clock_gettime, clockid_t clock, timespec* time) {
    const timespec now = readClock(Call(TPE_RETURN_ADDRESS), clock);
    deliverTime(TPE_RETURN_ADDRESS, time, now);
    return 0;
}

TPE_INTERPOSE(int, gettimeofday, timeval* time, void* /*zone*/) {
    const timespec now = readClock(Call(TPE_RETURN_ADDRESS), CLOCK_REALTIME);
    if (time != nullptr) {
        deliverTime(TPE_RETURN_ADDRESS, time, {now.tv_sec, now.tv_nsec / 1000});
    }
    return 0;
}

TPE_INTERPOSE(time_t, time, time_t* copy) {
    const time_t now = readClock(Call(TPE_RETURN_ADDRESS), CLOCK_REALTIME).tv_sec;
    if (copy != nullptr) {
        deliverTime(TPE_RETURN_ADDRESS, copy, now);
    }
    return now;
}

TPE_INTERPOSE(int, timespec_get, timespec* time, int base) {
    const timespec now = readClock(Call(TPE_RETURN_ADDRESS), CLOCK_REALTIME);
    deliverTime(TPE_RETURN_ADDRESS, time, now);
    return base;
}

// These two would also arrive as system calls, which takes far longer.

TPE_INTERPOSE(int, nanosleep, const timespec* duration, timespec* /*left*/) {
    const long result = sleepUntil(Call(TPE_RETURN_ADDRESS), deadlineAfter(duration));
    errno = result < 0 ? static_cast<int>(-result) : errno;
    return result < 0 ? -1 : 0;
}

TPE_INTERPOSE(int, sched_yield) {
    yieldThread(Call(TPE_RETURN_ADDRESS));
    return 0;
}

}  // namespace tpe::race
