#pragma once

namespace tpe::inline on_native::detail::platform {

// Only the simulated platform records where an operation was called from.
struct Site {
    static constexpr Site current() { return {}; }
};

}  // namespace tpe::inline on_native::detail::platform
