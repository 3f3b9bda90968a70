#include "tpe/detail/batch.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void runAll(Executor& executor, const std::vector<Ref<FutureCore>>& futures, Duration timeout,
            Deadline deadline) {
    std::size_t submitted = 0;
    // Cancelling does nothing to a future that is done.
    const Finally cancelTheRest([&] {
        for (const auto& future : futures) {
            future->cancel(true);
        }
        // These never had a task, whose end would have freed their captures.
        for (std::size_t index = submitted; index < futures.size(); ++index) {
            futures[index]->releaseCallableIfDone();
        }
    });
    for (const auto& future : futures) {
        // The executor may have run the last task on this very thread. As in Java, any positive
        // time-out is enough for the first, so that a pool which is shut down always says so.
        if (submitted == 0 ? timeout <= Duration::zero() : deadline.hasPassed()) {
            return;
        }
        ++submitted;
        executor.execute(taskToExecute(executor, *future));
    }
    for (const auto& future : futures) {
        if (!future->awaitOutcome(deadline.remaining())) {
            return;
        }
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
