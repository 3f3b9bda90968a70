#pragma once

#include <cstddef>
#include <memory>

#include "tpe/detail/cell.hpp"
#include "tpe/detail/packing.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A TwoLockQueue's cells, in one array that is allocated at the start.
template <class Item>
class RingStorage {
public:
    using Packing = PlainPacking<Item>;
    using T = typename Packing::Packed;
    using Position = Cell<T>*;

    explicit RingStorage(std::size_t capacity)
        : cells_(std::make_unique<Cell<T>[]>(capacity)), last_(&cells_[capacity - 1]) {}

    [[nodiscard]] Position origin() const { return cells_.get(); }
    static T& at(Position position) { return position->value; }

    Position next(Position position) const { return position == last_ ? origin() : position + 1; }
    Position previous(Position position) const {
        return position == origin() ? last_ : position - 1;
    }

    template <class Pack>
    void fill(Position& back, const Pack& pack) const {
        prefetch(back, producersLookAhead);
        pack(at(back));
        back = next(back);
    }

    void leave(Position& front) const {
        front = next(front);
        prefetch(front, consumersLookAhead);
    }

    static void releaseFrom(Position /*position*/) {}

private:
    static constexpr std::ptrdiff_t producersLookAhead = 16;
    static constexpr std::ptrdiff_t consumersLookAhead = 8;

    // Both ends write to the cells, since an item that moves out is changed.
    void prefetch(Position position, std::ptrdiff_t cellsAhead) const {
        if (last_ - position >= cellsAhead) {
            platform::prefetchToWrite(position + cellsAhead, 1);
        }
    }

    std::unique_ptr<Cell<T>[]> cells_;
    Position last_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
