#include <memory>
#include <typeinfo>
#include <utility>

#include "tpe/detail/packing.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {
namespace {

// Stands for a callable that stays where it is.
class BorrowedCallable {
public:
    BorrowedCallable(const TaskOperations& operations, TaskStorage& storage)
        : operations_(&operations), storage_(&storage) {}

    void operator()() const { operations_->run(*storage_); }

    [[nodiscard]] void* wrappedTarget(const std::type_info& type) const noexcept {
        return operations_->target(*storage_, type);
    }
    [[nodiscard]] int priority() const {
        return operations_->priority != nullptr ? operations_->priority(*storage_) : 0;
    }
    [[nodiscard]] Duration getDelay() const {
        return operations_->delay != nullptr ? operations_->delay(*storage_) : Duration::zero();
    }
    [[nodiscard]] FutureRunner* futureRunner() const noexcept {
        const auto find = operations_->futureRunner;
        return find != nullptr ? find(*storage_) : nullptr;
    }

private:
    const TaskOperations* operations_;
    TaskStorage* storage_;
};

Task*& boxIn(TaskPacking::Packed& cell) {
    return *std::launder(reinterpret_cast<Task**>(cell.storage.bytes));
}

}  // namespace

void TaskPacking::packUnfamiliar(Task& task, Packed& cell) {
    const std::size_t type = fits(task.id_) ? numberOf(task.operations_) : boxed;
    if (type != boxed) {
        packAs(type, task, cell);
        return;
    }
    ::new (static_cast<void*>(cell.storage.bytes)) Task*(new Task(std::move(task)));
    cell.idAndType = boxed;
}

// `boxed` if the type is new and there are too many.
std::size_t TaskPacking::numberOf(const TaskOperations* operations) {
    std::size_t place = firstPlaceOf(operations);
    while (place == boxed || (types_[place] != nullptr && types_[place] != operations)) {
        place = (place + 1) % places;
    }
    if (types_[place] == nullptr) {
        if (typeCount_ == mostTypes) {
            return boxed;
        }
        types_[place] = operations;
        ++typeCount_;
    }
    return place;
}

Task TaskPacking::unbox(Packed& cell) noexcept {
    const std::unique_ptr<Task> box(boxIn(cell));
    return std::move(*box);
}

Task TaskPacking::view(Packed& cell) const noexcept {
    if (typeOf(cell) == boxed) {
        const Task& task = *boxIn(cell);
        return {task.id_, BorrowedCallable(*task.operations_, task.storage_)};
    }
    return {idOf(cell), BorrowedCallable(*types_[typeOf(cell)], cell.storage)};
}

void TaskPacking::moveTo(Packed& cell, Packed& target) const noexcept {
    if (typeOf(cell) == boxed) {
        target = cell;
    } else {
        target.idAndType = cell.idAndType;
        relocate(*types_[typeOf(cell)], cell.storage, target.storage);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
