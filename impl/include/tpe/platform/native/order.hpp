#pragma once

#include <span>
#include <vector>

namespace tpe::inline on_native::detail::platform {

template <class Pointer>
std::span<const Pointer> inAnyOrder(const std::vector<Pointer>& pointers) {
    return pointers;
}

}  // namespace tpe::inline on_native::detail::platform
