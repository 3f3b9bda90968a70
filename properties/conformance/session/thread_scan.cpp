#include "properties/conformance/session/thread_scan.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string_view>

namespace tpe::conformance {
namespace {

// Newest first, since those are the likeliest to be running.
std::vector<pid_t> idsIn(const std::string& folder) {
    std::vector<pid_t> ids;
    if (DIR* listing = ::opendir(folder.c_str())) {
        while (const dirent* entry = ::readdir(listing)) {
            if (const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10))) {
                ids.push_back(id);
            }
        }
        ::closedir(listing);
    }
    return {ids.rbegin(), ids.rend()};
}

std::string contentsOf(const std::string& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return {};
    }
    std::array<char, 16384> block;
    const ssize_t count = ::read(file, block.data(), block.size());
    ::close(file);
    return {block.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

std::string_view field(std::string_view status, std::string_view label) {
    const std::size_t start = status.find(label);
    if (start == std::string_view::npos) {
        return {};
    }
    status.remove_prefix(start + label.size());
    return status.substr(0, status.find('\n'));
}

constexpr std::string_view sleepsLabel = "\nvoluntary_ctxt_switches:\t";
constexpr std::string_view preemptionsLabel = "\nnonvoluntary_ctxt_switches:\t";

}  // namespace

bool canScanThreads() {
    return !field(contentsOf("/proc/thread-self/status"), sleepsLabel).empty();
}

std::vector<pid_t> processesInSession(pid_t session) {
    std::vector<pid_t> processes = idsIn("/proc");
    std::erase_if(processes, [&](pid_t process) { return ::getsid(process) != session; });
    return processes;
}

std::optional<std::string> scanSleepingThreads(const std::vector<pid_t>& processes) {
    std::string scan;
    for (const pid_t process : processes) {
        const std::string folder = "/proc/" + std::to_string(process) + "/task/";
        const std::vector<pid_t> threads = idsIn(folder);
        for (const pid_t thread : threads) {
            const std::string status = contentsOf(folder + std::to_string(thread) + "/status");
            const std::string_view state = field(status, "\nState:\t");
            // A listing can skip a thread while another one exits.
            const bool listedAll = field(status, "\nThreads:\t") == std::to_string(threads.size());
            if (!listedAll || !(state.starts_with('S') || state.starts_with('Z'))) {
                return std::nullopt;
            }
            scan.append(std::to_string(thread)).append(" ").append(field(status, sleepsLabel));
            scan.append(" ").append(field(status, preemptionsLabel)).append("\n");
        }
    }
    return scan;
}

}  // namespace tpe::conformance
