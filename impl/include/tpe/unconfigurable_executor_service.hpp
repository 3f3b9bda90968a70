#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "tpe/executor_service.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

namespace detail {
class HandlerQueue;
}

// Shows another service through the ExecutorService interface alone, so that nobody can resize it.
// The service is destroyed with its last owner.
class UnconfigurableExecutorService : public virtual ExecutorService {
public:
    explicit UnconfigurableExecutorService(std::shared_ptr<ExecutorService> service);

    UnconfigurableExecutorService(UnconfigurableExecutorService&& other) noexcept;
    UnconfigurableExecutorService& operator=(UnconfigurableExecutorService&& other) noexcept;
    ~UnconfigurableExecutorService() override;

    using Executor::execute;
    void execute(Task task) override { service().execute(std::move(task)); }
    void shutdown() override { service().shutdown(); }
    std::vector<Task> shutdownNow() override { return service().shutdownNow(); }
    [[nodiscard]] bool isShutdown() const override { return service().isShutdown(); }
    [[nodiscard]] bool isTerminated() const override { return service().isTerminated(); }
    bool awaitTermination(Duration timeout) override { return service().awaitTermination(timeout); }
    void close() override { service().close(); }

protected:
    [[nodiscard]] ExecutorService& service() const;
    void release() noexcept {
        refuseContinuations();
        service_.reset();
    }

    Task newTaskFor(Task&& task) override { return service().newTaskFor(std::move(task)); }
    void submitFuture(detail::FutureCore& future) override { service().submitFuture(future); }

private:
    friend class detail::HandlerQueue;

    std::shared_ptr<ExecutorService> service_;
    // Tasks that run while the service is being destroyed may still call this handle.
    ExecutorService* reachable_ = service_.get();
};

}  // namespace TPE_PLATFORM
}  // namespace tpe
