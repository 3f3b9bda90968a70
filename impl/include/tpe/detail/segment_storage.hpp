#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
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
// The first segments are kept for reuse, so that a steady flow allocates nothing. A long queue gets
// the rest in batches, whose pages the system supplies in one call, and gives those back.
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

    struct Batch;

    struct Segment {
        Segment* next = nullptr;
        Segment* previous = nullptr;
        // Null for one that is kept.
        Batch* batch = nullptr;
        Cell<T> cells[cellsPerSegment];
    };

    static constexpr std::size_t mostKept = 1 + (std::size_t{1} << 20) / sizeof(Segment);
    static constexpr std::size_t segmentsPerBatch = 1 + (std::size_t{60} << 10) / sizeof(Segment);

    // Its segments are filled, and so emptied, in their order.
    struct Batch {
        [[nodiscard]] bool endsWith(const Segment* segment) const {
            return segment == &segments[segmentsPerBatch - 1].value;
        }

        Cell<Segment> segments[segmentsPerBatch];
    };

public:
    struct Position {
        Segment* segment;
        Cell<T>* cell;
    };

    explicit SegmentStorage(std::size_t /*capacity*/) {}
    SegmentStorage(const SegmentStorage&) = delete;
    SegmentStorage& operator=(const SegmentStorage&) = delete;
    ~SegmentStorage() {
        deleteChain(spares_);
        delete openBatch_;
    }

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

    // Moves the back past a cell, unless `pack` throws. The next segment is linked before the last
    // cell is filled, so that next() always has an answer.
    template <class Pack>
    void fill(Position& back, const Pack& pack) {
        if (isLastCell(back)) [[unlikely]] {
            extend(*back.segment);
            pack(at(back));
            back = next(back);
        } else {
            pack(at(back));
            ++back.cell;
        }
    }

    // Moves the front past an emptied cell.
    void leave(Position& front) {
        if (isLastCell(front)) [[unlikely]] {
            recycle(std::exchange(front, next(front)).segment);
        } else {
            ++front.cell;
        }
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
            release(std::exchange(segment, segment->next));
        }
    }

    static void release(Segment* segment) {
        if (segment->batch == nullptr) {
            delete segment;
        } else if (segment->batch->endsWith(segment)) {
            delete segment->batch;
        }
    }

    [[gnu::noinline]] void extend(Segment& last) {
        if (last.next == nullptr) {
            Segment* const added = obtain();
            platform::prefetchToWrite(added, std::min(sizeof(Segment), segmentBytes));
            added->previous = &last;
            last.next = added;
        }
    }

    Segment* obtain() {
        {
            const Locked locked(sparesLock_);
            if (Segment* const spare = spares_) {
                spares_ = std::exchange(spare->next, nullptr);
                return spare;
            }
        }
        if (keptCount_ == mostKept) {
            return takeFromBatch();
        }
        auto* const segment = new Segment;
        ++keptCount_;
        return segment;
    }

    Segment* takeFromBatch() {
        if (openBatch_ == nullptr) {
            openBatch_ = new Batch;
            takenFromBatch_ = 0;
            platform::prefault(openBatch_, sizeof(Batch));
        }
        auto* const segment = ::new (&openBatch_->segments[takenFromBatch_++].value) Segment;
        segment->batch = openBatch_;
        if (openBatch_->endsWith(segment)) {
            openBatch_ = nullptr;
        }
        return segment;
    }

    [[gnu::cold]] void recycle(Segment* segment) {
        {
            const Locked locked(sparesLock_);
            if (segment->batch == nullptr) {
                segment->next = std::exchange(spares_, segment);
                return;
            }
        }
        release(segment);
    }

    alignas(falseSharingRange) platform::Mutex sparesLock_;
    Segment* spares_ = nullptr;

    // Under the queue's back lock.
    std::size_t keptCount_ = 1;
    // It has segments left. Any other belongs to its last segment.
    Batch* openBatch_ = nullptr;
    std::size_t takenFromBatch_ = 0;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
