#pragma once

// A spin only reads, so leaving it out loses no behaviour. The same goes for what serves it.

#include <cstddef>
#include <cstdint>

namespace tpe {
inline namespace on_sim {
namespace detail::platform {

struct Spin {
    enum class Kind { usual, unobtrusive, brief, briefAndUnobtrusive, threadsEnd };
};

template <class Ready>
bool spinUntil(const Ready& /*ready*/, Spin::Kind /*kind*/ = Spin::Kind::usual) {
    return false;
}

inline bool isTakingTurns(std::uint64_t /*lastRun*/ = 1) {
    return false;
}

template <class Ready>
bool yieldUntil(const Ready& /*ready*/) {
    return false;
}

template <class T>
struct Hint {
    static void set(T /*value*/) {}
    static T get() { return {}; }
};

inline void prefault(void* /*memory*/, std::size_t /*bytes*/) {}
inline void prefetchToWrite(const void* /*first*/, std::size_t /*bytes*/) {}

}  // namespace detail::platform
}  // namespace on_sim
}  // namespace tpe
