#pragma once

// What start() throws for a thread option that the system does not honour.

#include <cstddef>
#include <string>
#include <system_error>
#include <vector>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

inline std::system_error refusedStackSize(std::error_code why, std::size_t stackSize) {
    return {why, "cannot start a thread with stackSize " + std::to_string(stackSize)};
}

inline std::system_error refusedCpus(std::error_code why, const std::vector<int>& cpus) {
    std::string text = "cannot start a thread with cpus";
    for (const int cpu : cpus) {
        text += ' ' + std::to_string(cpu);
    }
    return {why, text};
}

inline std::system_error refusedNiceness(std::error_code why, int niceness) {
    return {why, "cannot start a thread with niceness " + std::to_string(niceness)};
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
