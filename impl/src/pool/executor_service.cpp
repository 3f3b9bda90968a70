#include "tpe/executor_service.hpp"

#include "pool/await_closed.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {

void ExecutorService::close() {
    if (!isTerminated()) {
        shutdown();
        detail::awaitClosed(*this, detail::OnInterrupt::shutdownNow,
                            [this] { return awaitTermination(Duration::max()); });
    }
}

void ExecutorService::submitFuture(detail::FutureCore& future) {
    execute(detail::taskToExecute(*this, future));
}

}  // namespace TPE_PLATFORM
}  // namespace tpe
