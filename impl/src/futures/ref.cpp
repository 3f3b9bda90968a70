#include "tpe/detail/ref.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

bool RefCounts::tryAdd() noexcept {
    std::uint64_t counts = counts_.load(std::memory_order_relaxed);
    while (refsIn(counts) > 0) {
        if (counts_.compare_exchange_strong(counts, counts + oneRef)) {
            return true;
        }
    }
    return false;
}

// Acquire and release order all uses of the object before its end.
void RefCounts::drop() noexcept {
    // With no other reference of either kind, nobody can make one.
    if (counts_.load(std::memory_order_acquire) == oneRef + oneWeakRef) {
        dispose_(*this, Part::both);
    } else if (refsIn(counts_.fetch_sub(oneRef, std::memory_order_acq_rel)) == 1) {
        dispose_(*this, Part::object);
        dropWeak();
    }
}

void RefCounts::dropWeak() noexcept {
    if (counts_.load(std::memory_order_acquire) == oneWeakRef ||
        counts_.fetch_sub(oneWeakRef, std::memory_order_acq_rel) == oneWeakRef) {
        dispose_(*this, Part::memory);
    }
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
