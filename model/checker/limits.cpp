#include "model/checker/limits.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace tpe::model::checker {

std::size_t defaultMemoryLimit() {
    static const std::size_t limit = [] {
        std::size_t allowed = std::size_t{8} << 30;
        allowed = std::min(allowed, static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
                                        static_cast<std::size_t>(sysconf(_SC_PAGESIZE)));
        if (rlimit addressSpace{}; getrlimit(RLIMIT_AS, &addressSpace) == 0) {
            allowed = std::min<std::size_t>(allowed, addressSpace.rlim_cur);
        }
        if (std::size_t group = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> group) {
            allowed = std::min(allowed, group);
        }
        return allowed / 2;
    }();
    return limit;
}

int defaultJobs() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace tpe::model::checker
