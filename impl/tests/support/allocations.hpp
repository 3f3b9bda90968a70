#pragma once

// The test programs replace the global operator new, to count allocations and to make them fail.

#include <cstdint>
#include <functional>

namespace tpe::testing {

// By all threads, since the program started.
[[nodiscard]] std::int64_t allocationCount();
[[nodiscard]] std::int64_t liveBytes();

// Runs `call`, and makes the calling thread's allocation number `nth` (from 1) throw
// std::bad_alloc. Catches that exception.
struct Starved {
    bool allocationFailed;
    bool threw;
};
Starved failAllocation(int nth, const std::function<void()>& call);

// Runs `trial` once for each allocation that its call makes. The trial sets up, passes the call to
// `starve`, which says whether it threw, and checks the state. Returns the number of allocations.
using Starve = std::function<bool(const std::function<void()>& call)>;
int atEveryAllocation(const std::function<void(const Starve& starve)>& trial);

}  // namespace tpe::testing
