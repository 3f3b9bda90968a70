#include "tpe/platform/native/prefetch.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail::platform {

void prefetchToWrite(const void* first, std::size_t bytes) {
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine) {
        [[maybe_unused]] const std::byte* const line =
            static_cast<const std::byte*>(first) + offset;
        // Without a flag for the processor, the compilers' built-in would only ask to read.
#if defined(__GNUC__) && defined(__x86_64__)
        asm volatile("prefetchw (%0)" : : "r"(line));
#elif defined(__GNUC__) && defined(__aarch64__)
        asm volatile("prfm pstl1keep, [%0]" : : "r"(line));
#endif
    }
}

}  // namespace detail::platform
}  // namespace TPE_PLATFORM
}  // namespace tpe
