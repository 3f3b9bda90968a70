#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "tpe/detail/invoke.hpp"
#include "tpe/platform/seam.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

class FutureRunner;

struct TaskStorage {
    alignas(void*) std::byte bytes[3 * sizeof(void*)];
};

// What a Task can do with the callable whose type it has erased. Null stands for the trivial
// version, so that moving and destroying a plain lambda makes no indirect call.
struct TaskOperations {
    void (*run)(TaskStorage&);
    void (*relocate)(TaskStorage& from, TaskStorage& to) noexcept;
    void (*destroy)(TaskStorage&) noexcept;
    void* (*target)(TaskStorage&, const std::type_info&) noexcept;
    int (*priority)(TaskStorage&);
    Duration (*delay)(TaskStorage&);
    FutureRunner* (*futureRunner)(TaskStorage&) noexcept;
    bool mayHoldFutureTask;
};

// Moves a callable, and ends the life of the one that is left.
inline void relocate(const TaskOperations& operations, TaskStorage& from,
                     TaskStorage& to) noexcept {
    if (operations.relocate == nullptr) [[likely]] {
        to = from;
    } else {
        operations.relocate(from, to);
    }
}

// A callable that wraps another lets Task::target() see through it.
template <class F>
concept WrapsCallable = requires(F& wrapper) {
    { wrapper.wrappedTarget(typeid(F)) } -> std::same_as<void*>;
};

template <class F>
void* targetIn(F& callable, const std::type_info& type) noexcept {
    if (type == typeid(F)) {
        return std::addressof(callable);
    }
    if constexpr (WrapsCallable<F>) {
        return callable.wrappedTarget(type);
    } else {
        return nullptr;
    }
}

// Likewise, one that runs a future lets the pool find it.
template <class F>
concept MayHoldFuture = requires(F& callable) {
    { callable.futureRunner() } -> std::same_as<FutureRunner*>;
};

// Moving such a callable and destroying the old one comes to the same as copying its bytes.
template <class F>
concept TriviallyRelocatable =
    std::is_trivially_copyable_v<F> || requires { typename F::IsTriviallyRelocatable; };

// A callable on the heap. One thread usually makes it and another frees it, which the platform's
// allocator does faster than malloc.
template <class F>
struct CallableBox : platform::Plentiful {
    template <class Argument>
    CallableBox(std::in_place_t /*tag*/, Argument&& argument)
        : callable(std::forward<Argument>(argument)) {}

    F callable;
};

template <class F>
concept NeedsItsOwnNew = alignof(F) > alignof(std::max_align_t) ||
                         requires { F::operator new(sizeof(F)); };

// Keeps an F in a TaskStorage: in place if it fits and moves without throwing, else on the heap.
template <class F>
struct StoredCallable {
    static constexpr bool isSmall = sizeof(F) <= sizeof(TaskStorage);
    static constexpr bool inPlace =
        isSmall && alignof(F) <= alignof(TaskStorage) && std::is_nothrow_move_constructible_v<F>;

    using OnHeap = std::conditional_t<NeedsItsOwnNew<F>, F, CallableBox<F>>;

    template <class Argument>
    static void create(TaskStorage& storage, Argument&& callable) {
        if constexpr (inPlace) {
            ::new (static_cast<void*>(storage.bytes)) F(std::forward<Argument>(callable));
        } else if constexpr (NeedsItsOwnNew<F>) {
            ::new (static_cast<void*>(storage.bytes)) F*(new F(std::forward<Argument>(callable)));
        } else {
            ::new (static_cast<void*>(storage.bytes))
                OnHeap*(new OnHeap(std::in_place, std::forward<Argument>(callable)));
        }
    }

    static F& get(TaskStorage& storage) noexcept {
        if constexpr (inPlace) {
            return *std::launder(reinterpret_cast<F*>(storage.bytes));
        } else if constexpr (NeedsItsOwnNew<F>) {
            return *onHeap(storage);
        } else {
            return onHeap(storage)->callable;
        }
    }

    static OnHeap* onHeap(TaskStorage& storage) noexcept {
        return *std::launder(reinterpret_cast<OnHeap**>(storage.bytes));
    }

    static constexpr TaskOperations describe() {
        TaskOperations table{};
        table.run = [](TaskStorage& storage) { invokeForEffect(get(storage)); };
        table.target = [](TaskStorage& storage, const std::type_info& type) noexcept {
            return targetIn(get(storage), type);
        };
        if constexpr (!inPlace) {
            table.destroy = [](TaskStorage& storage) noexcept { delete onHeap(storage); };
        } else if constexpr (!std::is_trivially_copyable_v<F>) {
            table.destroy = [](TaskStorage& storage) noexcept { get(storage).~F(); };
        }
        if constexpr (inPlace && !TriviallyRelocatable<F>) {
            table.relocate = [](TaskStorage& from, TaskStorage& to) noexcept {
                create(to, std::move(get(from)));
                get(from).~F();
            };
        }
        if constexpr (HasPriority<F>) {
            table.priority = [](TaskStorage& storage) -> int { return get(storage).priority(); };
        }
        if constexpr (HasDelay<F>) {
            table.delay = [](TaskStorage& storage) -> Duration { return get(storage).getDelay(); };
        }
        if constexpr (MayHoldFuture<F>) {
            table.futureRunner = [](TaskStorage& storage) noexcept {
                return get(storage).futureRunner();
            };
            table.mayHoldFutureTask = !requires { typename F::HoldsNoFutureTask; };
        }
        return table;
    }
};

template <class F>
inline constexpr TaskOperations operationsOf = StoredCallable<F>::describe();

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
