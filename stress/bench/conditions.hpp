#pragma once

#include <sched.h>
#include <sys/types.h>

namespace tpe::bench {

// Moves every thread of the process, oneTBB's included, to one core for a scope.
class OnOneCore {
public:
    OnOneCore();
    OnOneCore(const OnOneCore&) = delete;
    OnOneCore& operator=(const OnOneCore&) = delete;
    ~OnOneCore();

private:
    cpu_set_t all_{};
};

// Another process, which spins for a scope, or until this process ends.
class BusyProcess {
public:
    BusyProcess();
    BusyProcess(const BusyProcess&) = delete;
    BusyProcess& operator=(const BusyProcess&) = delete;
    ~BusyProcess();

private:
    pid_t process_;
};

}  // namespace tpe::bench
