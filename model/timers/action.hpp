#pragma once

#include <cstdint>
#include <string_view>

// What ScheduledThreadPoolExecutor adds to the pool's actions. An action is one access to shared
// memory, to the clock, to the queue or to a future.
// clang-format off
#define TPE_TIMER_ACTIONS(X)                                                                       \
    X(ScheduleReadClock) X(DelayedExecuteLoadCtl) X(DelayedExecuteAdd) X(DelayedExecuteRecheck)    \
    X(DelayedExecuteTakeBack) X(DelayedExecuteRemove) X(RejectTimer)                               \
    X(EnsurePrestartLoadCtl) X(EnsurePrestartLoadCore) X(EnsurePrestartReloadCore)                 \
                                                                                                   \
    X(CanRunCheckShutdown) X(CanRunCheckStop) X(CanRunLoadPeriodicPolicy)                          \
    X(CanRunLoadDelayedPolicy) X(CanRunReadClock)                                                  \
                                                                                                   \
    X(RunCheckFuture) X(RunBeginTask) X(RunEndTask) X(RunSetOutcome) X(RunReset) X(RunReadClock)   \
    X(ReExecuteAdd) X(ReExecuteCheckCancelled) X(ReExecuteRemove)                                  \
                                                                                                   \
    X(CancelFuture) X(CancelLoadPolicy) X(CancelLoadCtl) X(CancelRemove) X(PurgeTimers)            \
                                                                                                   \
    X(OnShutdownLoadKeepDelayed) X(OnShutdownLoadKeepPeriodic) X(OnShutdownSweep)                  \
    X(OnShutdownCancel) X(SetPolicyStore) X(SetPolicyLoadCtl)                                      \
                                                                                                   \
    X(Tick)
// clang-format on

namespace tpe::model::timers {

enum class Action : std::uint8_t {
#define TPE_ENUMERATOR(name) name,
    TPE_TIMER_ACTIONS(TPE_ENUMERATOR)
#undef TPE_ENUMERATOR
    // The thread is in a method of the pool, or in none.
    Inherited,
};

inline constexpr int ownActionCount = static_cast<int>(Action::Inherited);

std::string_view nameOf(Action action);

}  // namespace tpe::model::timers
