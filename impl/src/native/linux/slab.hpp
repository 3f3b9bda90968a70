#pragma once

#include <array>
#include <cstddef>

#include "tpe/platform/native/shelves.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

// Slots for small objects, in blocks that each serve one size class. A block whose slots are all
// free goes back to the system, but for a few spares. The caller does the locking.
class Slab {
public:
    // Several are a list of one slot or more, all from one block.
    enum class Amount { one, several };

    // Null if memory has run out.
    [[nodiscard]] FreeSlot* take(std::size_t sizeClass, Amount amount) noexcept;
    void giveBack(FreeSlot* slot) noexcept;

    void unmapSpares() noexcept { unmapOldestSpares(spareCount_); }

private:
    struct Block;

    static constexpr std::size_t mostSpares = 64;

    void link(Block& block) noexcept;
    void unlink(Block& block) noexcept;
    void mapSpares() noexcept;
    void unmapOldestSpares(std::size_t count) noexcept;

    // For each size class, a list of the blocks that have both used and free slots.
    std::array<Block*, sizeClasses> withRoom_{};
    std::array<std::byte*, mostSpares> spares_{};
    std::size_t spareCount_ = 0;
    std::size_t blocksInUse_ = 0;
};

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
