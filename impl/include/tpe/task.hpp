#pragma once

#include <cstddef>
#include <functional>
#include <new>
#include <type_traits>
#include <utility>

#include "tpe/callback.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/kept_closure.hpp"
#include "tpe/detail/task_operations.hpp"
#include "tpe/duration.hpp"
#include "tpe/task_id.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

class Task;

namespace detail {

class FutureCore;
struct TaskAccess;

template <>
inline constexpr bool canBeEmpty<Task> = true;

// A FutureTask supplies its own Task, which shares its id.
template <class F>
concept MakesOwnTask = requires { typename F::MakesOwnTask; };

template <class F>
concept BecomesTask = !std::is_same_v<std::decay_t<F>, Task> && TaskCallable<std::decay_t<F>> &&
                      std::is_constructible_v<std::decay_t<F>, F> && !MakesOwnTask<std::decay_t<F>>;

}  // namespace detail

// Java's Runnable: a move-only callable with an identity. The callable takes no argument, or a
// std::stop_token on which an interrupt of its thread requests a stop. One of up to three pointers
// in size is held in place, without allocation, if it moves without throwing.
class Task {
public:
    Task() noexcept = default;
    Task(std::nullptr_t) noexcept {}

    // A null function pointer or an empty std::function gives an empty task.
    template <detail::BecomesTask F>
    Task(F&& callable)  // NOLINT(bugprone-forwarding-reference-overload): the concept excludes Task
        : Task(TaskId::next(), std::forward<F>(callable)) {}

    Task(Task&& other) noexcept { takeFrom(other); }

    Task& operator=(Task&& other) noexcept {
        // The old callable goes last, since it may own `other`.
        const Task old(std::move(*this));
        takeFrom(other);
        return *this;
    }

    ~Task() { destroyCallable(); }

    explicit operator bool() const noexcept { return operations_ != nullptr; }
    [[nodiscard]] TaskId id() const noexcept { return id_; }

    // Throws std::bad_function_call if the task is empty.
    void run() {
        if (operations_ == nullptr) {
            throw std::bad_function_call();
        }
        operations_->run(storage_);
    }
    void operator()() { run(); }

    // The callable, if its type is F. It sees through the future that submit() wraps around a
    // callable, until that callable has run.
    template <class F>
    [[nodiscard]] F* target() noexcept {
        return static_cast<F*>(wrappedTarget(typeid(F)));
    }
    template <class F>
    [[nodiscard]] const F* target() const noexcept {
        return static_cast<const F*>(wrappedTarget(typeid(F)));
    }

    // What the callable's own priority() and getDelay() answer, or zero if it has none.
    [[nodiscard]] int priority() const {
        const bool known = operations_ != nullptr && operations_->priority != nullptr;
        return known ? operations_->priority(storage_) : 0;
    }
    [[nodiscard]] Duration getDelay() const {
        const bool known = operations_ != nullptr && operations_->delay != nullptr;
        return known ? operations_->delay(storage_) : Duration::zero();
    }

    // Whether the task belongs to a future, or wraps one, that was cancelled.
    [[nodiscard]] bool isCancelled() const;

    // Lets an enclosing task's target() reach this one's callable.
    [[nodiscard]] void* wrappedTarget(const std::type_info& type) const noexcept {
        return operations_ != nullptr ? operations_->target(storage_, type) : nullptr;
    }

    friend bool operator==(const Task& task, TaskId id) noexcept { return task.id_ == id; }

private:
    friend struct detail::TaskAccess;
    friend class detail::TaskPacking;

    template <class F>
    Task(TaskId id, F&& callable) {
        using Callable = detail::Kept<std::decay_t<F>>;
        if (!detail::isEmptyCallable(callable)) {
            detail::StoredCallable<Callable>::create(storage_, std::forward<F>(callable));
            operations_ = &detail::operationsOf<Callable>;
            id_ = id;
        }
    }

    Task(TaskId id, const detail::TaskOperations& operations, detail::TaskStorage& storage) noexcept
        : operations_(&operations), id_(id) {
        detail::relocate(operations, storage, storage_);
    }

    void takeFrom(Task& other) noexcept {
        operations_ = std::exchange(other.operations_, nullptr);
        id_ = std::exchange(other.id_, TaskId());
        if (operations_ != nullptr) {
            detail::relocate(*operations_, other.storage_, storage_);
        }
    }

    void destroyCallable() noexcept {
        const detail::TaskOperations* const operations = std::exchange(operations_, nullptr);
        if (operations != nullptr && operations->destroy != nullptr) {
            operations->destroy(storage_);
        }
    }

    const detail::TaskOperations* operations_ = nullptr;
    TaskId id_;
    mutable detail::TaskStorage storage_{};
};

namespace detail {

struct TaskAccess {
    template <class F>
    static Task withId(TaskId id, F&& callable) {
        return {id, std::forward<F>(callable)};
    }

    // Moves the callable out of `storage`.
    static Task assemble(TaskId id, const TaskOperations& operations,
                         TaskStorage& storage) noexcept {
        return {id, operations, storage};
    }

    // `task = make()` for an empty task, but made in its place.
    template <class Make>
    static void fillEmpty(Task& task, const Make& make) {
        // Not a catch, since to throw again would slow each worker's exit.
        bool isMade = false;
        const Finally restore([&] {
            if (!isMade) {
                ::new (&task) Task();
            }
        });
        ::new (&task) Task(make());
        isMade = true;
    }

    // For a task whose scope is about to end, where the order matters.
    static void destroyCallable(Task& task) noexcept { task.destroyCallable(); }

    // Whether the callable has a priority() or a getDelay() of its own.
    static bool hasPriority(const Task& task) noexcept {
        return task.operations_ != nullptr && task.operations_->priority != nullptr;
    }
    static bool hasDelay(const Task& task) noexcept {
        return task.operations_ != nullptr && task.operations_->delay != nullptr;
    }

    static bool mayHoldFutureTask(const Task& task) noexcept {
        return task.operations_ != nullptr && task.operations_->mayHoldFutureTask;
    }

    // The runner of the outermost future that the task belongs to or wraps, or null.
    static FutureRunner* futureRunnerOf(const Task& task) noexcept {
        const bool mayHoldOne =
            task.operations_ != nullptr && task.operations_->futureRunner != nullptr;
        return mayHoldOne ? task.operations_->futureRunner(task.storage_) : nullptr;
    }
};

template <class F>
FutureRunner* futureRunnerIn([[maybe_unused]] F& callable) noexcept {
    if constexpr (std::is_same_v<F, Task>) {
        return TaskAccess::futureRunnerOf(callable);
    } else if constexpr (MayHoldFuture<F>) {
        return callable.futureRunner();
    } else {
        return nullptr;
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
