#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "tpe/detail/cell.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/slot.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A MonitorQueue's store that is open at both ends, and whose memory follows its size. An Entry
// moves without throwing and has an item().
template <class Entry>
class GrowingRing {
public:
    GrowingRing() = default;
    GrowingRing(const GrowingRing&) = delete;
    GrowingRing& operator=(const GrowingRing&) = delete;
    ~GrowingRing() { truncate(0); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Entry& operator[](std::size_t index) const { return at(index); }

    template <class Source>
    bool push(Source& source) {
        makeRoom();
        std::construct_at(&at(size_), std::move(source));
        return ++size_ == 1;
    }

    template <class Source>
    void pushFront(Source& source) {
        makeRoom();
        std::construct_at(&at(capacity_ - 1), std::move(source));
        --front_;
        ++size_;
    }

    // The gap closes from the nearer end.
    // The return type is spelt out as in Heap::remove().
    template <class Take>
    auto remove(std::size_t index, const Take& take)
        -> decltype(take(std::declval<Entry&>().item())) {
        auto result = take(at(index).item());
        if (index < size_ / 2) {
            for (; index > 0; --index) {
                replace(at(index), std::move(at(index - 1)));
            }
            std::destroy_at(&at(0));
            ++front_;
            --size_;
        } else {
            closeGap(index, index + 1);
        }
        shrinkIfSparse();
        return result;
    }

    template <class Consume>
    void removeIf(const Consume& consume) {
        std::size_t kept = 0;
        std::size_t visited = 0;
        const Finally repair([&] {
            closeGap(kept, visited);
            shrinkIfSparse();
        });
        for (; visited < size_; ++visited) {
            if (!consume(at(visited).item())) {
                slide(visited, kept++);
            }
        }
    }

private:
    static constexpr std::size_t smallCapacity = 16;

    // The capacity is a power of two, so front_ may wrap around.
    [[nodiscard]] Entry& at(std::size_t index) const {
        return cells_[(front_ + index) & (capacity_ - 1)].value;
    }

    void slide(std::size_t from, std::size_t to) {
        if (from != to) {
            replace(at(to), std::move(at(from)));
        }
    }

    void closeGap(std::size_t begin, std::size_t end) {
        while (end < size_) {
            slide(end++, begin++);
        }
        truncate(begin);
    }

    void truncate(std::size_t length) {
        while (size_ > length) {
            std::destroy_at(&at(--size_));
        }
    }

    void makeRoom() {
        if (size_ == capacity_) {
            reallocate(std::max(2 * capacity_, smallCapacity));
        }
    }

    void shrinkIfSparse() {
        std::size_t wanted = capacity_;
        while (wanted > smallCapacity && size_ < wanted / 4) {
            wanted /= 2;
        }
        if (wanted != capacity_) {
            // Without memory for the smaller array, the larger one serves on.
            failureOf([&] { reallocate(wanted); });
        }
    }

    void reallocate(std::size_t capacity) {
        auto cells = std::make_unique<Cell<Entry>[]>(capacity);
        for (std::size_t index = 0; index < size_; ++index) {
            std::construct_at(&cells[index].value, std::move(at(index)));
            std::destroy_at(&at(index));
        }
        cells_ = std::move(cells);
        capacity_ = capacity;
        front_ = 0;
    }

    std::unique_ptr<Cell<Entry>[]> cells_;
    std::size_t capacity_ = 0;
    std::size_t front_ = 0;
    std::size_t size_ = 0;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
