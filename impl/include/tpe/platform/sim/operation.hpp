#pragma once

// How a simulated thread asks for its turn. Every operation of the seam calls reach(), which
// suspends the thread until the scheduler picks it, then does its work and calls report().

#include <chrono>
#include <cstdint>
#include <source_location>

namespace tpe::inline on_sim::detail::platform {

using Site = std::source_location;

enum class Operation : std::uint8_t {
    begin,
    load,
    store,
    exchange,
    compareExchange,
    add,
    awaitChange,
    lock,
    unlock,
    // A reentrant lock's holder takes it again, or gives up one of several holds.
    reenter,
    leaveReentry,
    park,
    unpark,
    readClock,
    spawn,
    join,
    pickNext,
    // An operation of a test's own object; Request::label names it.
    custom,
};

// The ways in which an operation can go on right now, one bit each. None means that it is blocked.
using Options = std::uint64_t;
inline constexpr int proceed = 0;
inline constexpr int fail = 1;
// A timed wait runs out. Choosing this advances virtual time to the wait's deadline.
inline constexpr int expire = 63;

constexpr Options optionIf(bool possible, int option = proceed) {
    return possible ? Options{1} << option : 0;
}

struct Request {
    Operation operation = Operation::begin;
    const void* object = nullptr;
    Site site;
    const char* label = nullptr;
    std::chrono::nanoseconds deadline = std::chrono::nanoseconds::max();

    // Null for an operation that can always proceed.
    Options (*options)(const void* context) = nullptr;
    const void* context = nullptr;
};

// Returns the option that the scheduler chose. Outside a simulated thread there is nobody to wait
// for: it returns the first option, and throws std::logic_error if there is none.
int reach(const Request& request);

template <class CurrentOptions>
int reach(Request request, const CurrentOptions& currentOptions) {
    request.context = &currentOptions;
    request.options = [](const void* context) -> Options {
        return (*static_cast<const CurrentOptions*>(context))();
    };
    return reach(request);
}

// What the operation just reached has read or written, and whether it succeeded.
void report(std::int64_t value, bool succeeded = true);

inline constexpr int noThread = -1;
inline constexpr int outsideThread = -2;
// The running simulated thread's number, or outsideThread.
int currentThreadNumber();

}  // namespace tpe::inline on_sim::detail::platform
