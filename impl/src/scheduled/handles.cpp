// The scheduled services' handles. The algorithm is in scheduled_pool.cpp.

#include <typeinfo>
#include <utility>

#include "scheduled/scheduled_pool.hpp"
#include "tpe/scheduled_thread_pool_executor.hpp"
#include "tpe/unconfigurable_scheduled_executor_service.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

ScheduledThreadPoolExecutor::ScheduledThreadPoolExecutor(int corePoolSize, PoolOptions options)
    : ScheduledThreadPoolExecutor(detail::platform::makeShared<detail::ScheduledPool>(
          corePoolSize, detail::platform::makeShared<detail::DelayedWorkQueue>(),
          std::move(options))) {}

ScheduledThreadPoolExecutor::ScheduledThreadPoolExecutor(
    std::shared_ptr<detail::ScheduledPool> pool)
    : ThreadPoolExecutor(std::move(pool)) {}

ScheduledThreadPoolExecutor::ScheduledThreadPoolExecutor(
    ScheduledThreadPoolExecutor&& other) noexcept = default;

ScheduledThreadPoolExecutor& ScheduledThreadPoolExecutor::operator=(
    ScheduledThreadPoolExecutor&& other) noexcept = default;

// It drains here, and not in the base class, because the last tasks may still call schedule().
ScheduledThreadPoolExecutor::~ScheduledThreadPoolExecutor() {
    release();
}

detail::ScheduledPool& ScheduledThreadPoolExecutor::scheduledPool() const {
    // As dynamic_cast, which costs a tenth of a schedule().
    detail::Pool& state = detail::poolOf(*this);
    if (typeid(state) != typeid(detail::ScheduledPool)) {
        throw std::bad_cast();
    }
    return static_cast<detail::ScheduledPool&>(state);
}

void ScheduledThreadPoolExecutor::scheduleTask(ScheduledTask task) {
    scheduledPool().schedule(task, this);
}

void ScheduledThreadPoolExecutor::setContinueExistingPeriodicTasksAfterShutdownPolicy(bool value) {
    detail::ScheduledPool& state = scheduledPool();
    state.setAfterShutdownPolicy(state.continueExistingPeriodicTasksAfterShutdown, value);
}
bool ScheduledThreadPoolExecutor::getContinueExistingPeriodicTasksAfterShutdownPolicy() const {
    return scheduledPool().continueExistingPeriodicTasksAfterShutdown.load();
}

void ScheduledThreadPoolExecutor::setExecuteExistingDelayedTasksAfterShutdownPolicy(bool value) {
    detail::ScheduledPool& state = scheduledPool();
    state.setAfterShutdownPolicy(state.executeExistingDelayedTasksAfterShutdown, value);
}
bool ScheduledThreadPoolExecutor::getExecuteExistingDelayedTasksAfterShutdownPolicy() const {
    return scheduledPool().executeExistingDelayedTasksAfterShutdown.load();
}

void ScheduledThreadPoolExecutor::setRemoveOnCancelPolicy(bool value) {
    scheduledPool().removeOnCancel.store(value);
}
bool ScheduledThreadPoolExecutor::getRemoveOnCancelPolicy() const {
    return scheduledPool().removeOnCancel.load();
}

UnconfigurableScheduledExecutorService::UnconfigurableScheduledExecutorService(
    std::shared_ptr<ScheduledExecutorService> service)
    : UnconfigurableExecutorService(std::move(service)) {}

UnconfigurableScheduledExecutorService::UnconfigurableScheduledExecutorService(
    UnconfigurableScheduledExecutorService&& other) noexcept = default;

UnconfigurableScheduledExecutorService& UnconfigurableScheduledExecutorService::operator=(
    UnconfigurableScheduledExecutorService&& other) noexcept = default;

UnconfigurableScheduledExecutorService::~UnconfigurableScheduledExecutorService() {
    release();
}

void UnconfigurableScheduledExecutorService::scheduleTask(ScheduledTask task) {
    dynamic_cast<ScheduledExecutorService&>(service()).scheduleTask(std::move(task));
}

}  // namespace TPE_PLATFORM
}  // namespace tpe
