#pragma once

// How a TwoLockQueue keeps an item in a cell. pack() begins a cell's life. After moveOut() or
// moveTo() has emptied the cell, discard() ends it.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "tpe/detail/cell.hpp"
#include "tpe/detail/slot.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Keeps the item as it is.
template <class T>
struct PlainPacking {
    using Packed = Slot<T>;

    static void pack(T& item, Packed& cell) { std::construct_at(&cell, std::move(item)); }
    static const T& view(Packed& cell) noexcept { return cell.item(); }
    static T&& moveOut(Packed& cell) noexcept { return std::move(cell.item()); }
    static void moveTo(Packed& cell, Packed& target) noexcept {
        std::construct_at(&target, std::move(cell));
    }
    static void discard(Packed& cell) noexcept { std::destroy_at(&cell); }
};

// Keeps a task in a word less: a queue meets few types of callable, so it numbers them, and the
// number shares a word with the id. A task for which either does not fit is kept on the heap.
//
// Only pack() writes here, and never to an entry that a cell refers to. So the other calls need not
// hold its lock.
class alignas(falseSharingRange) TaskPacking {
public:
    struct Packed {
        std::uint64_t idAndType;
        TaskStorage storage;
    };

    static constexpr std::size_t mostTypes = 768;

    void pack(Task& task, Packed& cell) {
        const std::size_t type = firstPlaceOf(task.operations_);
        if (types_[type] == task.operations_ && fits(task.id_)) {
            packAs(type, task, cell);
        } else {
            packUnfamiliar(task, cell);
        }
    }

    // It answers for the packed task, and must not outlive it.
    [[nodiscard]] Task view(Packed& cell) const noexcept;

    Task moveOut(Packed& cell) const noexcept {
        const TaskOperations* const operations = types_[typeOf(cell)];
        if (operations == nullptr) {
            return unbox(cell);
        }
        return TaskAccess::assemble(idOf(cell), *operations, cell.storage);
    }

    void moveTo(Packed& cell, Packed& target) const noexcept;
    static void discard(Packed& /*cell*/) noexcept {}

private:
    static constexpr int typeBits = 10;
    static constexpr std::size_t places = std::size_t{1} << typeBits;
    // The place that stays null, for tasks on the heap.
    static constexpr std::size_t boxed = 0;

    static bool fits(TaskId id) { return id.value() >> (64 - typeBits) == 0; }
    static TaskId idOf(const Packed& cell) { return TaskId(cell.idAndType >> typeBits); }
    static std::size_t typeOf(const Packed& cell) { return cell.idAndType % places; }

    // By a power of two, which is a shift; neighbouring tables still get places of their own.
    static std::size_t firstPlaceOf(const TaskOperations* operations) {
        return reinterpret_cast<std::uintptr_t>(operations) /
               std::bit_floor(sizeof(TaskOperations)) % places;
    }

    static void packAs(std::size_t type, Task& task, Packed& cell) noexcept {
        cell.idAndType = std::exchange(task.id_, TaskId()).value() << typeBits | type;
        relocate(*std::exchange(task.operations_, nullptr), task.storage_, cell.storage);
    }

    [[gnu::cold]] void packUnfamiliar(Task& task, Packed& cell);
    std::size_t numberOf(const TaskOperations* operations);
    [[gnu::cold]] static Task unbox(Packed& cell) noexcept;

    // A hash table with linear probing. A type's number is its place.
    std::array<const TaskOperations*, places> types_{};
    std::size_t typeCount_ = 0;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
