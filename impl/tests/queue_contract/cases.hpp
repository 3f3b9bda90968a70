#pragma once

#include <vector>

#include "queue_contract/contract.hpp"
#include "support/assertions.hpp"
#include "support/waiting.hpp"

namespace tpe::testing {

// The queues that a case is for. `storing` is all but hand-offs; `limited` is all that can be full.
enum class For { all, storing, limited, bounded, unbounded };

bool addContractCase(const char* name, For queues, void (*body)(const QueueKind&));

using Values = std::vector<int>;

// 0, 1, ... count - 1.
Values upTo(int count);
// A queue that holds upTo(count), and is full if it is bounded.
QueueOf<Item> filled(const QueueKind& kind, int count);
// A bounded queue that holds a 0, or a hand-off.
QueueOf<Item> withoutRoom(const QueueKind& kind);
Values valuesOf(const std::vector<Item>& items);
Values pollAll(BlockingQueue<Item>& queue);

}  // namespace tpe::testing

#define CONTRACT_CASE(queues, name)                                                              \
    static void name(const QueueKind& kind);                                                     \
    [[maybe_unused]] static const bool name##_added = addContractCase(#name, For::queues, name); \
    static void name(const QueueKind& kind)
