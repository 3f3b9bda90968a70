#pragma once

#include <compare>
#include <cstdint>
#include <functional>

#include "tpe/platform/namespace.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

namespace detail {
class TaskPacking;
}  // namespace detail

// Stands for Java's object identity: unique in the process, and unchanged when its task moves.
// The default id belongs to no task.
class TaskId {
public:
    constexpr TaskId() = default;

    // Each thread draws from a block of its own, so ids say nothing about order between threads.
    static TaskId next() noexcept {
        static constinit thread_local std::uint64_t last = 0;
        if (last % blockSize == 0) {
            last = reserveBlock();
        }
        return TaskId(++last);
    }

    [[nodiscard]] constexpr std::uint64_t value() const noexcept { return value_; }

    friend constexpr bool operator==(TaskId, TaskId) = default;
    friend constexpr std::strong_ordering operator<=>(TaskId left, TaskId right) {
        return left.value_ <=> right.value_;
    }

private:
    friend class detail::TaskPacking;

    static constexpr std::uint64_t blockSize = std::uint64_t{1} << 16;

    static std::uint64_t reserveBlock() noexcept;

    explicit constexpr TaskId(std::uint64_t value) : value_(value) {}

    std::uint64_t value_ = 0;
};

}  // namespace TPE_PLATFORM
}  // namespace tpe

template <>
struct std::hash<tpe::TaskId> {
    std::size_t operator()(tpe::TaskId id) const noexcept {
        return std::hash<std::uint64_t>{}(id.value());
    }
};
