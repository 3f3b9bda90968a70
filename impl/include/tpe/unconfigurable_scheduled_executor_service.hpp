#pragma once

#include <memory>

#include "tpe/scheduled_executor_service.hpp"
#include "tpe/unconfigurable_executor_service.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

// Shows another service through the ScheduledExecutorService interface alone.
class UnconfigurableScheduledExecutorService : public UnconfigurableExecutorService,
                                               public virtual ScheduledExecutorService {
public:
    explicit UnconfigurableScheduledExecutorService(
        std::shared_ptr<ScheduledExecutorService> service);

    UnconfigurableScheduledExecutorService(UnconfigurableScheduledExecutorService&& other) noexcept;
    UnconfigurableScheduledExecutorService& operator=(
        UnconfigurableScheduledExecutorService&& other) noexcept;
    ~UnconfigurableScheduledExecutorService() override;

    void scheduleTask(ScheduledTask task) override;

private:
    void submitFuture(detail::FutureCore& future) override {
        UnconfigurableExecutorService::submitFuture(future);
    }
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
