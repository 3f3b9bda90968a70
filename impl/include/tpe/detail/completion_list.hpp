#pragma once

#include <memory>

#include "tpe/detail/future_core.hpp"
#include "tpe/detail/monitor.hpp"
#include "tpe/duration.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

// A completion service's own queue. Each future brings its entry, so adding one cannot fail.
class CompletionList {
public:
    struct Entry {
        Ref<FutureCore> future;
        Entry* next = nullptr;
    };

    CompletionList() = default;
    CompletionList(const CompletionList&) = delete;
    CompletionList& operator=(const CompletionList&) = delete;
    ~CompletionList();

    void add(Entry& entry);
    // Null if the time ran out.
    Ref<FutureCore> poll(Duration timeout);

private:
    Ref<FutureCore> removeFirst();

    Monitor monitor_;
    WaiterList consumers_;
    Entry* first_ = nullptr;
    Entry* last_ = nullptr;
};

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
