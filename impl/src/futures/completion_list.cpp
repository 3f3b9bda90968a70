#include "tpe/detail/completion_list.hpp"

#include <utility>

#include "tpe/detail/locked.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A future in the list owns itself, so it has to be let go of.
CompletionList::~CompletionList() {
    while (first_ != nullptr) {
        removeFirst();
    }
}

void CompletionList::add(Entry& entry) {
    const Locked locked(monitor_);
    (first_ != nullptr ? last_->next : first_) = &entry;
    last_ = &entry;
    monitor_.signal(consumers_);
}

Ref<FutureCore> CompletionList::poll(Duration timeout) {
    const Locked locked(monitor_);
    const bool hasFuture =
        monitor_.awaitUntil(consumers_, timeout, [this] { return first_ != nullptr; });
    return hasFuture ? removeFirst() : nullptr;
}

Ref<FutureCore> CompletionList::removeFirst() {
    return std::move(std::exchange(first_, first_->next)->future);
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
