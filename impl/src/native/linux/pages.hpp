#pragma once

#include <cstddef>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

inline constexpr std::size_t hugePageSize = std::size_t{2} << 20;

// Fresh memory from the kernel, or null. The size is a multiple of the alignment, and that of the
// size of a page. At the alignment of a huge page it asks for such pages, which cost a fraction to
// supply.
[[nodiscard]] std::byte* mapPages(std::size_t bytes, std::size_t alignment) noexcept;
// Any whole pages of that memory.
void unmapPages(std::byte* first, std::size_t bytes) noexcept;
// Makes the pages of those bytes resident, unless the middle one is. Their content stays.
void populatePages(std::byte* first, std::size_t bytes) noexcept;

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
