#pragma once

#include <memory>
#include <utility>

#include "tpe/detail/ref.hpp"
#include "tpe/detail/trampoline.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// Tells one future, the dependent, of the end of another, the source. It is a member of the
// dependent, and counts as one of its tasks while it waits. So a dependent that is left with
// neither a link nor a task is cancelled, like any future that nobody can complete.
class Link final : public Job {
public:
    // Before another thread can know of the link.
    void aimAt(FutureCore& source) { source_ = WeakRef(source); }

    // Has the dependent's sourceEnded() called once, now or later. The caller holds both.
    void attach(FutureCore& dependent);
    // Like attach(), but gives up if the dependent is done: it may have called detach() too early.
    void attachUnlessDone(FutureCore& dependent);
    // So that a source which lives long does not keep dependents that are done.
    void detach() noexcept;

private:
    friend class FutureCore;
    friend class Links;

    void perform() override;

    // Weak, or a source that is dropped would never end.
    WeakRef<FutureCore> source_;
    Ref<FutureCore> endedSource_;
    Ref<FutureCore> dependent_;
    // Under the source's lock.
    bool isListed_ = false;
};

// The links of a source. They fire when this is destroyed, which must be under no lock.
class Links : public JobList {
public:
    ~Links() {
        if (!isEmpty()) {
            fire();
        }
    }

private:
    void fire() noexcept;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
