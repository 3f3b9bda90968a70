#include "support/system.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

#include "tpe/detail/finally.hpp"

namespace tpe::testing {
namespace {

std::string contentsOf(const std::string& path) {
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    return text;
}

}  // namespace

std::string stderrOf(const std::function<void()>& call) {
    const int original = dup(STDERR_FILENO);
    const int capture = memfd_create("stderr", 0);
    const detail::Finally restore([&] {
        dup2(original, STDERR_FILENO);
        close(original);
        close(capture);
    });
    dup2(capture, STDERR_FILENO);
    call();
    return contentsOf("/proc/self/fd/" + std::to_string(capture));
}

std::string systemThreadName() {
    const std::string line = contentsOf("/proc/thread-self/comm");
    return line.substr(0, line.find('\n'));
}

// Not from statm, which under qemu counts the emulator's own memory.
std::int64_t mappedBytes() {
    std::ifstream maps("/proc/self/maps");
    std::uint64_t bytes = 0;
    for (std::string line; std::getline(maps, line);) {
        const std::string end = line.substr(line.find('-') + 1);
        bytes += std::stoull(end, nullptr, 16) - std::stoull(line, nullptr, 16);
    }
    return static_cast<std::int64_t>(bytes);
}

NoThreadCanStart::NoThreadCanStart() {
    pthread_getattr_default_np(&usual_);
    pthread_attr_t impossible;
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
    pthread_setattr_default_np(&impossible);
    pthread_attr_destroy(&impossible);
}

NoThreadCanStart::~NoThreadCanStart() {
    pthread_setattr_default_np(&usual_);
    pthread_attr_destroy(&usual_);
}

}  // namespace tpe::testing
