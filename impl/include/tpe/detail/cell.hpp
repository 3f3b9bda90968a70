#pragma once

#include <cstddef>

#include "tpe/platform/namespace.hpp"

namespace tpe::inline TPE_PLATFORM::detail {

// Fields that different threads write stand this far apart. It is two cache lines, because
// processors fetch lines in pairs.
inline constexpr std::size_t falseSharingRange = 128;

// Room for one T, which its owner constructs and destroys.
template <class T>
union Cell {
    Cell() {}
    ~Cell() {}

    T value;
};

}  // namespace tpe::inline TPE_PLATFORM::detail
