#include "native/linux/slab.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <new>
#include <span>
#include <utility>

#include "native/linux/pages.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {
namespace {

// No system's pages are larger.
constexpr std::size_t blockSize = std::size_t{64} << 10;
constexpr std::size_t carvedAtOnce = 32;

}  // namespace

// The head of a block. Blocks are aligned to their size, so a slot's address tells its block.
struct alignas(64) Slab::Block {
    explicit Block(std::size_t served)
        : sizeClass(served), capacity((blockSize - sizeof(Block)) / slotSize()) {}

    static Block& of(FreeSlot* slot) {
        const std::size_t offset = reinterpret_cast<std::uintptr_t>(slot) % blockSize;
        return *std::launder(reinterpret_cast<Block*>(reinterpret_cast<std::byte*>(slot) - offset));
    }

    [[nodiscard]] std::byte* bytes() { return reinterpret_cast<std::byte*>(this); }
    [[nodiscard]] std::size_t slotSize() const { return (sizeClass + 1) * smallAlignment; }
    [[nodiscard]] bool isFull() const { return used == capacity; }

    FreeSlot* takeOne() {
        if (givenBack == nullptr) {
            carve(1);
        }
        ++used;
        return std::exchange(givenBack, givenBack->next);
    }

    // The list goes as it is: another core may have freed its slots, and each step would miss.
    FreeSlot* takeSeveral() {
        if (givenBack == nullptr) {
            carve(std::min(carvedAtOnce, capacity - carved));
        }
        used = carved;
        return std::exchange(givenBack, nullptr);
    }

    // Lists slots that are still untouched, in the order of their addresses.
    void carve(std::size_t count) {
        for (std::size_t index = carved + count; index-- > carved;) {
            givenBack = new (bytes() + sizeof(Block) + index * slotSize()) FreeSlot{givenBack};
        }
        carved += count;
    }

    void giveBack(FreeSlot* slot) {
        slot->next = std::exchange(givenBack, slot);
        --used;
    }

    const std::size_t sizeClass;
    const std::size_t capacity;
    std::size_t carved = 0;
    std::size_t used = 0;
    FreeSlot* givenBack = nullptr;
    Block* previous = nullptr;
    Block* next = nullptr;
};

FreeSlot* Slab::take(std::size_t sizeClass, Amount amount) noexcept {
    if (withRoom_[sizeClass] == nullptr) {
        if (spareCount_ == 0) {
            mapSpares();
        }
        if (spareCount_ == 0) {
            return nullptr;
        }
        link(*new (spares_[--spareCount_]) Block(sizeClass));
        ++blocksInUse_;
    }
    Block& block = *withRoom_[sizeClass];
    FreeSlot* const slot = amount == Amount::one ? block.takeOne() : block.takeSeveral();
    if (block.isFull()) {
        unlink(block);
    }
    return slot;
}

void Slab::giveBack(FreeSlot* slot) noexcept {
    Block& block = Block::of(slot);
    if (block.isFull()) {
        link(block);
    }
    block.giveBack(slot);
    if (block.used > 0) {
        return;
    }
    unlink(block);
    --blocksInUse_;
    if (spareCount_ == mostSpares) {
        unmapOldestSpares(mostSpares / 2);
    }
    spares_[spareCount_++] = block.bytes();
}

void Slab::link(Block& block) noexcept {
    block.previous = nullptr;
    block.next = std::exchange(withRoom_[block.sizeClass], &block);
    if (block.next != nullptr) {
        block.next->previous = &block;
    }
}

void Slab::unlink(Block& block) noexcept {
    (block.previous != nullptr ? block.previous->next : withRoom_[block.sizeClass]) = block.next;
    if (block.next != nullptr) {
        block.next->previous = block.previous;
    }
}

// A huge page is resident as a whole, so only a program that already has as much gets one.
void Slab::mapSpares() noexcept {
    const std::size_t bytes = blocksInUse_ * blockSize < hugePageSize ? blockSize : hugePageSize;
    if (std::byte* const first = mapPages(bytes, bytes)) {
        for (std::size_t end = bytes; end > 0; end -= blockSize) {
            spares_[spareCount_++] = first + (end - blockSize);
        }
    }
}

// Neighbours go in one call.
void Slab::unmapOldestSpares(std::size_t count) noexcept {
    const std::span<std::byte*> oldest(spares_.data(), count);
    std::ranges::sort(oldest);
    for (std::size_t first = 0, end = 1; end <= count; ++end) {
        if (end == count || oldest[end] != oldest[end - 1] + blockSize) {
            unmapPages(oldest[first], (end - first) * blockSize);
            first = end;
        }
    }
    std::shift_left(spares_.begin(), spares_.end(), static_cast<std::ptrdiff_t>(count));
    spareCount_ -= count;
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
