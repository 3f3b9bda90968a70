#include "tpe/detail/trampoline.hpp"

#include "threads/thread_record.hpp"
#include "tpe/detail/finally.hpp"
#include "tpe/detail/out_of_memory.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void JobList::pushBack(Job& job) {
    job.previous_ = last_;
    job.next_ = nullptr;
    (last_ != nullptr ? last_->next_ : first_) = &job;
    last_ = &job;
}

void JobList::remove(Job& job) {
    (job.previous_ != nullptr ? job.previous_->next_ : first_) = job.next_;
    (job.next_ != nullptr ? job.next_->previous_ : last_) = job.previous_;
}

void JobList::append(JobList& other) {
    if (other.isEmpty()) {
        return;
    }
    other.first_->previous_ = last_;
    (last_ != nullptr ? last_->next_ : first_) = std::exchange(other.first_, nullptr);
    last_ = std::exchange(other.last_, nullptr);
}

struct Trampoline::Level {
    static constexpr int deepest = 32;

    int depth;
    // That of the running job, and the jobs that wait for it to return.
    const FutureCore* owner = nullptr;
    JobList deferred{};
};

Trampoline& Trampoline::current() {
    return retryWhileOutOfMemory(ThreadRecord::current).trampoline;
}

std::exception_ptr Trampoline::tryRun(JobList& jobs, const FutureCore* cause) {
    if (innermost_ != nullptr) {
        const bool isTailCall = cause != nullptr && cause == innermost_->owner;
        if (isTailCall || innermost_->depth >= Level::deepest) {
            innermost_->deferred.append(jobs);
            return nullptr;
        }
    }
    return nest(jobs);
}

void Trampoline::run(JobList& jobs, const FutureCore* cause) noexcept {
    const platform::CancelDeferred deferred;
    if (const std::exception_ptr failure = tryRun(jobs, cause)) {
        reportUncaught(failure);
    }
}

void Trampoline::runDeferred() {
    JobList jobs;
    jobs.append(innermost_->deferred);
    const platform::CancelDeferred deferred;
    if (const std::exception_ptr failure = nest(jobs)) {
        reportUncaught(failure);
    }
}

std::exception_ptr Trampoline::nest(JobList& jobs) {
    Level level{.depth = innermost_ != nullptr ? innermost_->depth + 1 : 1};
    const Finally leave([this, outer = std::exchange(innermost_, &level)] { innermost_ = outer; });
    std::exception_ptr firstFailure;
    const auto drain = [&] {
        while (!level.deferred.isEmpty() || !jobs.isEmpty()) {
            // What a job has put off comes next, as if it had been nested.
            if (!level.deferred.isEmpty()) {
                level.deferred.append(jobs);
                jobs.append(level.deferred);
            }
            Job& job = *jobs.first();
            jobs.remove(job);
            level.owner = job.owner;
            const std::exception_ptr failure = failureOf([&] { job.perform(); });
            if (!firstFailure) {
                firstFailure = failure;
            } else if (failure) {
                reportUncaught(failure);
            }
        }
    };
    try {
        drain();
    } catch (...) {
        // A job that ends its thread loses no other.
        drain();
        throw;
    }
    return firstFailure;
}

void TaskJob::start(const FutureCore* future, Task action) noexcept {
    owner = future;
    action_ = std::move(action);
    JobList jobs(*this);
    Trampoline::current().run(jobs, future);
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
