#pragma once

#include <memory>

#include "tpe/detail/future_core.hpp"
#include "tpe/task.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A task that runs `decoration`, and is to queues, hooks and remove() what the future's own would
// be. Without a decoration it is the future's own.
Task decoratedTask(FutureCore& future, Task&& decoration);

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
