#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include "tpe/detail/cell.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/detail/packing.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A TwoLockQueue's cells, in a chain of segments that grows at the back and shrinks at the front.
// Emptied segments are kept for reuse up to a bound: a steady flow allocates nothing, and a queue
// that was long once gives its memory back.
template <class Item>
class SegmentStorage {
public:
    using Packing = std::conditional_t<std::is_same_v<Item, Task>, TaskPacking, PlainPacking<Item>>;

private:
    using T = typename Packing::Packed;

    // Counted before packing. Saved schedules depend on it, since a new segment takes a lock.
    static constexpr std::size_t segmentBytes = 4096;
    static constexpr std::size_t cellsPerSegment =
        sizeof(Slot<Item>) < segmentBytes ? segmentBytes / sizeof(Slot<Item>) : 1;

    struct Segment {
        Segment* next = nullptr;
        Segment* previous = nullptr;
        Cell<T> cells[cellsPerSegment];
    };

    static constexpr std::size_t maxSpares = 1 + (std::size_t{1} << 20) / sizeof(Segment);

public:
    struct Position {
        Segment* segment;
        Cell<T>* cell;
    };

    explicit SegmentStorage(std::size_t /*capacity*/) {}
    SegmentStorage(const SegmentStorage&) = delete;
    SegmentStorage& operator=(const SegmentStorage&) = delete;
    ~SegmentStorage() { deleteChain(spares_); }

    // Starts the chain; the queue ends it with releaseFrom().
    [[nodiscard]] static Position origin() { return firstCellOf(new Segment); }
    static void releaseFrom(Position position) { deleteChain(position.segment); }

    static T& at(Position position) { return position.cell->value; }

    static Position next(Position position) {
        return isLastCell(position) ? firstCellOf(position.segment->next)
                                    : Position{position.segment, position.cell + 1};
    }

    static Position previous(Position position) {
        return isFirstCell(position) ? lastCellOf(position.segment->previous)
                                     : Position{position.segment, position.cell - 1};
    }

    // Links the next segment before the last cell is filled, so that next() always has an answer.
    void prepareToFill(Position position) {
        if (isLastCell(position) && position.segment->next == nullptr) {
            Segment* const added = obtain();
            platform::prefetchToWrite(added, std::min(sizeof(Segment), segmentBytes));
            added->previous = position.segment;
            position.segment->next = added;
        }
    }

    // Moves the front past an emptied cell.
    Position leave(Position position) {
        const Position following = next(position);
        if (isLastCell(position)) {
            recycle(position.segment);
        }
        return following;
    }

private:
    static Position firstCellOf(Segment* segment) { return {segment, &segment->cells[0]}; }
    static Position lastCellOf(Segment* segment) {
        return {segment, &segment->cells[cellsPerSegment - 1]};
    }
    static bool isFirstCell(Position position) {
        return position.cell == firstCellOf(position.segment).cell;
    }
    static bool isLastCell(Position position) {
        return position.cell == lastCellOf(position.segment).cell;
    }

    static void deleteChain(Segment* segment) {
        while (segment != nullptr) {
            delete std::exchange(segment, segment->next);
        }
    }

    [[gnu::cold]] Segment* obtain() {
        {
            const Locked locked(sparesLock_);
            if (Segment* const spare = spares_) {
                spares_ = std::exchange(spare->next, nullptr);
                --spareCount_;
                return spare;
            }
        }
        return new Segment;
    }

    [[gnu::cold]] void recycle(Segment* segment) {
        {
            const Locked locked(sparesLock_);
            if (spareCount_ < maxSpares) {
                segment->next = std::exchange(spares_, segment);
                ++spareCount_;
                return;
            }
        }
        delete segment;
    }

    alignas(falseSharingRange) platform::Mutex sparesLock_;
    Segment* spares_ = nullptr;
    std::size_t spareCount_ = 0;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
