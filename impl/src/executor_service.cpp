#include "tpe/executor_service.hpp"

#include "await_closed.hpp"

namespace tpe::inline TPE_PLATFORM {

void ExecutorService::close() {
    if (!isTerminated()) {
        shutdown();
        detail::awaitClosed(*this, [this] { return awaitTermination(Duration::max()); });
    }
}

}  // namespace tpe::inline TPE_PLATFORM
