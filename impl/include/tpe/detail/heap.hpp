#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "tpe/detail/finally.hpp"
#include "tpe/detail/slot.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A heap with the least entry at index 0, whose memory follows its size. An Entry moves
// without throwing, and for remove() and removeIf() has an item().
//
// Adding and removing compare first and move afterwards, so a comparison that throws changes
// nothing.
template <class Entry, class Before, class Allocator = std::allocator<Entry>>
class Heap {
public:
    explicit Heap(Before before = {}) : before_(std::move(before)) {}

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool isEmpty() const { return entries_.empty(); }
    [[nodiscard]] const Entry& operator[](std::size_t index) const { return entries_[index]; }
    // For a change that leaves the entry's rank as it is.
    [[nodiscard]] Entry& entryAt(std::size_t index) { return entries_[index]; }
    [[nodiscard]] const Before& order() const { return before_; }

    // Adds make(), which `precedes` compares to other entries before it exists. Returns its index.
    template <class Precedes, class Make>
    std::size_t insert(const Precedes& precedes, const Make& make) {
        const std::size_t last = size();
        const std::size_t place = placeAbove(last, precedes);
        if (last == entries_.capacity()) [[unlikely]] {
            reserveMore(entries_, 1);
        }
        entries_.push_back(make());
        if (place != last) {
            moveEntry(last, place);
        }
        return place;
    }

    // Returns take(item), and removes the entry unless that throws.
    // Where the return type is deduced, clang moves the result again, and a throw would lose it.
    template <class Take, class Taken = Entry>
    auto remove(std::size_t index, const Take& take)
        -> decltype(take(std::declval<Taken&>().item())) {
        const std::size_t place = placeOfLastInsteadOf(index);
        auto result = take(entries_[index].item());
        replaceByLast(index, place);
        return result;
    }

    void erase(std::size_t index) { replaceByLast(index, placeOfLastInsteadOf(index)); }

    // Removes, in linear time, each entry for whose item `consume` returns true.
    template <class Consume>
    void removeIf(const Consume& consume) {
        eraseIf([&](Entry& entry) { return consume(entry.item()); });
    }

    template <class Matches>
    void eraseIf(const Matches& matches) {
        std::size_t kept = 0;
        std::size_t visited = 0;
        const auto keepNext = [&] {
            if (kept != visited) {
                put(kept, std::move(entries_[visited]));
            }
            ++kept;
        };
        const auto visitAll = [&] {
            for (; visited < size(); ++visited) {
                if (!matches(entries_[visited])) {
                    keepNext();
                }
            }
        };
        tryFinally(visitAll, [&] {
            for (; visited < size(); ++visited) {
                keepNext();
            }
            truncateAndReorder(kept);
        });
    }

private:
    static constexpr std::size_t smallCapacity = 64;

    // Half the depth of a binary heap, and so half the moves, for as many comparisons.
    static constexpr std::size_t arity = 4;

    static std::size_t parentOf(std::size_t index) { return (index - 1) / arity; }
    static std::size_t firstChildOf(std::size_t index) { return arity * index + 1; }

    template <class Precedes>
    [[nodiscard]] std::size_t placeAbove(std::size_t index, const Precedes& precedes) const {
        while (index > 0 && precedes(entries_[parentOf(index)])) {
            index = parentOf(index);
        }
        return index;
    }

    [[nodiscard]] std::size_t placeBelow(std::size_t index, const Entry& entry,
                                         std::size_t end) const {
        while (firstChildOf(index) < end) {
            const std::size_t first = firstChildOf(index);
            std::size_t least = first;
            for (std::size_t child = first + 1; child < std::min(first + arity, end); ++child) {
                least = before_(entries_[child], entries_[least]) ? child : least;
            }
            if (!before_(entries_[least], entry)) {
                break;
            }
            index = least;
        }
        return index;
    }

    [[nodiscard]] std::size_t placeOfLastInsteadOf(std::size_t index) const {
        const std::size_t last = size() - 1;
        if (index == last) {
            return index;
        }
        const Entry& entry = entries_[last];
        const std::size_t above =
            placeAbove(index, [&](const Entry& other) { return before_(entry, other); });
        return above != index ? above : placeBelow(index, entry, last);
    }

    void replaceByLast(std::size_t index, std::size_t place) {
        if (index + 1 < size()) {
            replace(entries_[index], std::move(entries_.back()));
            moveEntry(index, place);
        }
        entries_.pop_back();
        shrinkIfSparse();
    }

    // Moves an entry up or down its branch. Those in between move one step the other way.
    void moveEntry(std::size_t from, std::size_t to) {
        Entry moving(std::move(entries_[from]));
        for (; to < from; from = parentOf(from)) {
            put(from, std::move(entries_[parentOf(from)]));
        }
        // The way down is known only from its lower end.
        for (; to > from; to = parentOf(to)) {
            Entry displaced(std::move(entries_[to]));
            put(to, std::move(moving));
            replace(moving, std::move(displaced));
        }
        put(to, std::move(moving));
    }

    void put(std::size_t index, Entry&& entry) { replace(entries_[index], std::move(entry)); }

    void truncateAndReorder(std::size_t length) {
        if (length == size()) {
            return;
        }
        for (std::size_t surplus = size() - length; surplus > 0; --surplus) {
            entries_.pop_back();
        }
        shrinkIfSparse();
        for (std::size_t index = (length + arity - 2) / arity; index-- > 0;) {
            if (const std::size_t place = placeBelow(index, entries_[index], length);
                place != index) {
                moveEntry(index, place);
            }
        }
    }

    void shrinkIfSparse() {
        if (entries_.capacity() > smallCapacity && size() < entries_.capacity() / 4) {
            // Without memory for the smaller array, the larger one serves on.
            failureOf([this] { entries_.shrink_to_fit(); });
        }
    }

    std::vector<Entry, Allocator> entries_;
    [[no_unique_address]] Before before_;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
