#pragma once

// What only Linux can do to a thread. Each acts on the calling one.

#include <string>
#include <system_error>
#include <vector>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

void setSystemName(const std::string& name);
[[nodiscard]] std::error_code setAffinity(const std::vector<int>& cpus) noexcept;
[[nodiscard]] std::error_code setNiceness(int niceness) noexcept;

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
