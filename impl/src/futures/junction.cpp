#include "tpe/detail/junction.hpp"

#include "tpe/detail/future_runner.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

Junction::Junction(const Sources& sources) : links_(sources.size()) {
    for (std::size_t index = 0; index < sources.size(); ++index) {
        links_[index].aimAt(*sources[index]);
    }
}

void Junction::attach(FutureCore& dependent) {
    const Task untilAttached = FutureRunner::taskFor(dependent);
    for (Link& link : links_) {
        link.attachUnlessDone(dependent);
    }
}

void Junction::detach() noexcept {
    for (Link& link : links_) {
        link.detach();
    }
}

bool requireAllSucceeded(FutureCore& dependent, const Sources& sources) {
    const Ended* firstFailed = nullptr;
    // It looks at all, so that tpe::sim takes their exceptions as read.
    for (const Ended& source : sources) {
        if (!hasSucceeded(source) && firstFailed == nullptr) {
            firstFailed = &source;
        }
    }
    if (firstFailed != nullptr) {
        dependent.failAs(firstFailed->get());
    }
    return firstFailed == nullptr;
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
