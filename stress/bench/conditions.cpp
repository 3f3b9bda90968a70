#include "stress/bench/conditions.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <system_error>

#include "stress/bench/instruments.hpp"

namespace tpe::bench {
namespace {

void allowCores(const cpu_set_t& cores) {
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
        sched_setaffinity(std::stoi(thread.path().filename()), sizeof cores, &cores);
    }
}

pid_t forkSpinner() {
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a busy process");
    }
    if (child == 0) {
        prctl(PR_SET_NAME, "tpe-bench-busy");
        // Asking for the parent needs no signal, so it works however and whenever that ends.
        while (getppid() == parent) {
            spinFor(1'000'000);
        }
        _exit(0);
    }
    return child;
}

}  // namespace

OnOneCore::OnOneCore() {
    sched_getaffinity(0, sizeof all_, &all_);
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
    allowCores(one);
}

OnOneCore::~OnOneCore() {
    allowCores(all_);
}

BusyProcess::BusyProcess() : process_(forkSpinner()) {}

BusyProcess::~BusyProcess() {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
}

}  // namespace tpe::bench
