#pragma once

#include <utility>

#include "tpe/platform/sim/operation.hpp"

namespace tpe::inline on_sim::detail::platform {

class Mutex {
public:
    void lock(Site site = Site::current()) {
        reach({Operation::lock, this, site}, [this] { return optionIf(holder_ == noThread); });
        holder_ = currentThreadNumber();
    }

    void unlock(Site site = Site::current()) {
        reach({Operation::unlock, this, site});
        holder_ = noThread;
    }

    // For checkers: the holder's number, or noThread.
    [[nodiscard]] int holder() const { return holder_; }

private:
    int holder_ = noThread;
};

class ReentrantMutex : private Mutex {
public:
    using Mutex::holder;

    void lock(Site site = Site::current()) {
        if (isHeldByCurrentThread()) {
            reach({Operation::reenter, this, site});
            ++holds_;
        } else {
            relock(1, site);
        }
    }

    void unlock(Site site = Site::current()) {
        if (holds_ > 1) {
            reach({Operation::leaveReentry, this, site});
            --holds_;
        } else {
            unlockFully(site);
        }
    }

    int unlockFully(Site site = Site::current()) {
        Mutex::unlock(site);
        return std::exchange(holds_, 0);
    }

    void relock(int holds, Site site = Site::current()) {
        Mutex::lock(site);
        holds_ = holds;
    }

    [[nodiscard]] bool isHeldByCurrentThread() const { return holder() == currentThreadNumber(); }

private:
    int holds_ = 0;
};

}  // namespace tpe::inline on_sim::detail::platform
