#include "tpe/detail/link.hpp"

#include <utility>

#include "tpe/detail/finally.hpp"
#include "tpe/detail/future_core.hpp"
#include "tpe/detail/locked.hpp"
#include "tpe/thread.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

void Link::attach(FutureCore& dependent) {
    const Ref<FutureCore> source = source_.lock();
    owner = owner != nullptr ? owner : &dependent;
    dependent_ = refTo(dependent);
    dependent_->addTask();
    bool isListed = false;
    if (const std::exception_ptr failure = failureOf([&] { isListed = source->addLink(*this); })) {
        dependent_->setException(failure);
        std::exchange(dependent_, nullptr)->dropTask(false);
    } else if (isListed) {
        source->noteLink();
    } else {
        endedSource_ = source;
        JobList jobs(*this);
        Trampoline::current().run(jobs, owner);
    }
}

void Link::attachUnlessDone(FutureCore& dependent) {
    attach(dependent);
    if (dependent.isDone()) {
        detach();
    }
}

void Link::detach() noexcept {
    const Ref<FutureCore> source = source_.lock();
    if (source && source->removeLink(*this)) {
        std::exchange(dependent_, nullptr)->dropTask(false);
    }
}

void Link::perform() {
    const Ref<FutureCore> dependent = std::move(dependent_);
    const Finally leave([&] { dependent->dropTask(false); });
    const auto tell = [&] {
        try {
            dependent->sourceEnded(*this, std::exchange(endedSource_, nullptr));
        } catch (const InterruptedException&) {
            // It ended a wait for an executor, and this thread's own code will not see it thrown.
            Thread::currentThread().interrupt();
            throw;
        }
    };
    if (std::exception_ptr failure = failureOf(tell)) {
        dependent->setException(std::move(failure));
    }
}

void Links::fire() noexcept {
    for (Job* job = first(); job != nullptr; job = next(*job)) {
        Link& link = static_cast<Link&>(*job);
        link.endedSource_ = link.source_.lock();
    }
    Trampoline::current().run(*this, static_cast<Link*>(first())->endedSource_.get());
}

bool FutureCore::addLink(Link& link) {
    if (phase_.load() > Phase::completing) {
        return false;
    }
    const Locked locked(waitersLock_);
    // As for a waiter: whoever ends the future after the next look finds the flag set.
    hasWaiters_.store(true);
    if (phase_.load() > Phase::completing) {
        return false;
    }
    if (!observers_) {
        observers_ = std::make_unique<Observers>();
    }
    observers_->links.pushBack(link);
    link.isListed_ = true;
    return true;
}

bool FutureCore::removeLink(Link& link) {
    if (isDone()) {
        return false;
    }
    const Locked locked(waitersLock_);
    // Once the future is done, the list belongs to the thread that ended it.
    if (isDone() || !std::exchange(link.isListed_, false)) {
        return false;
    }
    observers_->links.remove(link);
    return true;
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
