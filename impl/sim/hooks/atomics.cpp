#include "impl/sim/hooks/atomics.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>

#include <cerrno>
#include <optional>
#include <string>

#include "impl/sim/hooks/interpose.hpp"
#include "impl/sim/hooks/run_watcher.hpp"

namespace tpe {
inline namespace on_sim {
namespace detail {
namespace {

using instrumentation::AtomicCall;
using instrumentation::Word;

// The operations themselves are atomic too, since real threads call the same hooks.

template <class T>
Word swapIfHolds(void* address, Word expected, Word desired) {
    return __sync_val_compare_and_swap(static_cast<T*>(address), static_cast<T>(expected),
                                       static_cast<T>(desired));
}

#ifdef __x86_64__
// clang would inline it into a caller that may not use the instruction.
[[gnu::target("cx16"), gnu::noinline]]
#endif
Word swapWideIfHolds(void* address, Word expected, Word desired) {
    return __sync_val_compare_and_swap(static_cast<Word*>(address), expected, desired);
}

// Returns what it held.
Word swapIfHolds(const AtomicCall& call, Word expected, Word desired) {
    switch (call.size) {
        case 1:
            return swapIfHolds<std::uint8_t>(call.address, expected, desired);
        case 2:
            return swapIfHolds<std::uint16_t>(call.address, expected, desired);
        case 4:
            return swapIfHolds<std::uint32_t>(call.address, expected, desired);
        case 8:
            return swapIfHolds<std::uint64_t>(call.address, expected, desired);
        default:
            return swapWideIfHolds(call.address, expected, desired);
    }
}

Word contentOf(const AtomicCall& call) {
    switch (call.size) {
        case 1:
            return __atomic_load_n(static_cast<std::uint8_t*>(call.address), __ATOMIC_SEQ_CST);
        case 2:
            return __atomic_load_n(static_cast<std::uint16_t*>(call.address), __ATOMIC_SEQ_CST);
        case 4:
            return __atomic_load_n(static_cast<std::uint32_t*>(call.address), __ATOMIC_SEQ_CST);
        case 8:
            return __atomic_load_n(static_cast<std::uint64_t*>(call.address), __ATOMIC_SEQ_CST);
        default:
            return swapWideIfHolds(call.address, 0, 0);
    }
}

// Returns what it held.
Word applyTo(const AtomicCall& call, instrumentation::Update update, Word operand) {
    for (;;) {
        const Word before = contentOf(call);
        if (swapIfHolds(call, before, resultOf(update, before, operand, call.size)) == before) {
            return before;
        }
    }
}

// The hooks know no types. An address differs from run to run, and a trace must not.
platform::Value guessValue(Word word, std::size_t size) {
    using enum platform::Value::Format;
    const auto bits = static_cast<std::int64_t>(word);
    if (size == sizeof(std::int32_t)) {
        return {static_cast<std::int32_t>(word), integer};
    }
    const bool isSmall = bits == static_cast<std::int32_t>(bits);
    return size < sizeof(Word) && isSmall ? platform::Value{bits, integer} : platform::Value{};
}

bool areAtomicsWatched() {
    return platform::isWatched && RunWatcher::current().world.seesMemory();
}

Word updateInStep(const AtomicCall& call, platform::Operation operation,
                  instrumentation::Update update, Word operand) {
    if (!areAtomicsWatched()) {
        return applyTo(call, update, operand);
    }
    const Served run;
    run->atomics.begin(call, operation);
    const Word before = applyTo(call, update, operand);
    run->atomics.endWrite(call, before, resultOf(update, before, operand, call.size));
    return before;
}

}  // namespace

bool Atomics::begin(const Call& call, platform::Operation operation, const Word* weaklyExpected) {
    Atomic& atomic = atomics_[call.address];
    atomic.isUnscheduled = atomic.isUnscheduled || run_.world.locals().lastingScopes > 0;
    std::optional<platform::Unscheduled> unscheduled;
    if (atomic.isUnscheduled) {
        unscheduled.emplace();
    }
    const int option = platform::reach(atomic.requestFor(operation), [&] {
        const bool mayFail = weaklyExpected != nullptr && contentOf(call) == *weaklyExpected;
        return platform::optionIf(true) | platform::optionIf(mayFail, platform::spurious);
    });
    run_.heap.requireLive(call.address, "atomic operation", call.caller);
    return option == platform::spurious;
}

void Atomics::endRead(const Call& call, Word value, bool succeeded) {
    platform::reportRead(guessValue(value, call.size), succeeded);
    platform::reportOrder(call.order);
    run_.memory.accessAtomically(call.address, call.size, /*isWrite=*/false, call.caller);
}

void Atomics::endWrite(const Call& call, Word before, Word after) {
    platform::reportWrite(guessValue(before, call.size), guessValue(after, call.size),
                          before != after);
    platform::reportOrder(call.order);
    run_.memory.accessAtomically(call.address, call.size, /*isWrite=*/true, call.caller);
}

void Atomics::releaseTo(const void* address) {
    const platform::Unscheduled unscheduled;
    platform::reach(atomics_[address].requestFor(platform::Operation::store));
}

int Atomics::wait(const std::uint32_t* futex, std::uint32_t expected,
                  std::chrono::nanoseconds deadline) {
    Atomic& atomic = atomics_[futex];
    platform::reach(atomic.requestFor(platform::Operation::notify, "begin to wait"));
    if (__atomic_load_n(futex, __ATOMIC_RELAXED) != expected) {
        return EAGAIN;
    }
    NotificationList::Entry entry;
    atomic.waiters.add(entry);
    const bool timedOut = atomic.waiters.await(
        entry,
        atomic.requestFor(platform::Operation::awaitNotification, "an atomic's notification"),
        deadline);
    return timedOut && !entry.isNotified ? ETIMEDOUT : 0;
}

// One that finds nobody is no step: whether libstdc++ makes it turns on a count of waiters, which
// an abandoned run leaves too high.
bool Atomics::wake(const std::uint32_t* futex, bool wakesAll) {
    const auto found = atomics_.find(futex);
    if (found == atomics_.end() || found->second.waiters.isEmpty()) {
        return false;
    }
    Atomic& atomic = found->second;
    if (wakesAll) {
        atomic.waiters.notifyAll(atomic.requestFor(platform::Operation::notify, "notify all"));
    } else {
        atomic.waiters.notifyOne(atomic.requestFor(platform::Operation::notify, "notify one"));
    }
    return true;
}

// It has these arguments if it is for a futex. Any other call has no more, in the same registers.
TPE_INTERPOSE(long, syscall, long number, std::uint32_t* futex, long operation, long value,
              const timespec* time, long second, long third) {
    const auto passOn = [&] {
        return TPE_HIDDEN(syscall)(number, futex, operation, value, time, second, third);
    };
    if (!platform::isWatched || number != SYS_futex) {
        return passOn();
    }
    const Served run;
    const long command = operation & FUTEX_CMD_MASK & 0xffff;
    if (command == FUTEX_WAKE || command == FUTEX_WAKE_BITSET) {
        const bool hasWoken = run->atomics.wake(futex, static_cast<int>(value) > 1);
        return passOn() + (hasWoken ? 1 : 0);
    }
    if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) {
        run->giveUp("the body makes the futex call " + std::to_string(command) +
                    ", which is not simulated");
    }
    const clockid_t clock =
        (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    const std::chrono::nanoseconds deadline =
        command == FUTEX_WAIT ? Clocks::deadlineAfter(time) : run->clocks.deadlineOf(clock, time);
    if (const int error = run->atomics.wait(futex, static_cast<std::uint32_t>(value), deadline)) {
        errno = error;
        return -1;
    }
    return 0;
}

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe

namespace tpe::instrumentation {

using detail::platform::Operation;

Word onLoad(const AtomicCall& call) {
    if (!detail::areAtomicsWatched()) {
        return detail::contentOf(call);
    }
    const detail::Served run;
    run->atomics.begin(call, Operation::load);
    const Word value = detail::contentOf(call);
    run->atomics.endRead(call, value);
    return value;
}

void onStore(const AtomicCall& call, Word value) {
    detail::updateInStep(call, Operation::store, Update::exchange, value);
}

Word onUpdate(const AtomicCall& call, Update update, Word operand) {
    const Operation operation =
        update == Update::exchange ? Operation::exchange : Operation::modify;
    return detail::updateInStep(call, operation, update, operand);
}

bool onCompareExchange(const AtomicCall& call, Comparison& comparison) {
    const Word expected = comparison.expected;
    if (!detail::areAtomicsWatched()) {
        comparison.expected = detail::swapIfHolds(call, expected, comparison.desired);
        return comparison.expected == expected;
    }
    const detail::Served run;
    const bool failsAnyway = run->atomics.begin(call, Operation::compareExchange,
                                                comparison.isWeak ? &expected : nullptr);
    if (!failsAnyway) {
        comparison.expected = detail::swapIfHolds(call, expected, comparison.desired);
    }
    if (failsAnyway || comparison.expected != expected) {
        run->atomics.endRead({call.address, call.size, comparison.orderOfFailure, call.caller},
                             comparison.expected, /*succeeded=*/false);
        return false;
    }
    run->atomics.endWrite(call, expected, comparison.desired);
    return true;
}

// Where each load reads the last store, a fence needs no step.
void onFence(std::memory_order order, std::uintptr_t /*caller*/) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (detail::areAtomicsWatched()) {
        const detail::Served run;
        run->memory.fence(order);
    }
}

}  // namespace tpe::instrumentation
