#include "native/linux/current_thread.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

namespace {

// The first `bytes` of the text, or fewer if they would end inside a UTF-8 character.
std::string wholeCharacters(const std::string& text, std::size_t bytes) {
    const auto continuesACharacter = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (bytes > 0 && bytes < text.size() && continuesACharacter(text[bytes])) {
        --bytes;
    }
    return text.substr(0, bytes);
}

// Linux keeps 15 bytes. The last part of a name usually tells threads apart, so cut before it.
std::string shortened(const std::string& name) {
    constexpr std::size_t limit = 15;
    const std::size_t dash = name.rfind('-');
    const std::size_t suffix = dash == std::string::npos ? 0 : name.size() - dash;
    if (name.size() <= limit || suffix > limit / 2) {
        return wholeCharacters(name, limit);
    }
    return wholeCharacters(name, limit - suffix) + name.substr(name.size() - suffix);
}

std::error_code errorOf(int result) {
    return {result == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace

void setSystemName(const std::string& name) {
    pthread_setname_np(pthread_self(), shortened(name).c_str());
}

std::error_code setAffinity(const std::vector<int>& cpus) noexcept {
    const auto count = static_cast<std::size_t>(*std::max_element(cpus.begin(), cpus.end())) + 1;
    cpu_set_t* const set = CPU_ALLOC(count);
    if (set == nullptr) {
        return std::make_error_code(std::errc::not_enough_memory);
    }
    const std::size_t bytes = CPU_ALLOC_SIZE(count);
    CPU_ZERO_S(bytes, set);
    for (const int cpu : cpus) {
        CPU_SET_S(static_cast<std::size_t>(cpu), bytes, set);
    }
    const std::error_code error = errorOf(sched_setaffinity(0, bytes, set));
    CPU_FREE(set);
    return error;
}

// Unlike POSIX, Linux keeps a niceness for each thread.
std::error_code setNiceness(int niceness) noexcept {
    return errorOf(setpriority(PRIO_PROCESS, 0, niceness));
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
