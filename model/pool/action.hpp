#pragma once

#include <cstdint>
#include <string_view>

// Every action of the model, under the name that it has in tla/ThreadPool.tla. An action is one
// access to shared memory, with the thread's private work up to its next access.
// clang-format off
#define TPE_MODEL_ACTIONS(X)                                                                       \
    X(ExecuteLoadCtl) X(ExecuteLoadCore) X(ExecuteReloadCtl) X(ExecuteOffer) X(ExecuteRecheck)     \
    X(ExecuteTakeBack) X(RemoveTask) X(PurgeQueue)                                                 \
                                                                                                   \
    X(AbortLock) X(AbortUnlock) X(RejectTask) X(DiscardTask)                                       \
    X(CallerRunsLoadCtl) X(CallerRunsBeginTask) X(CallerRunsEndTask)                               \
    X(DiscardOldestLoadCtl) X(DiscardOldestPoll)                                                   \
                                                                                                   \
    X(AddWorkerLoadCtl) X(AddWorkerCheckQueue) X(AddWorkerLoadCore) X(AddWorkerLoadMax)            \
    X(AddWorkerReserveSlot) X(AddWorkerNewThread) X(AddWorkerLock) X(AddWorkerRecheck)             \
    X(AddWorkerUnlock) X(AddWorkerStartThread)                                                     \
    X(AddWorkerFailedLock) X(AddWorkerFailedDecrement) X(AddWorkerFailedUnlock)                    \
                                                                                                   \
    X(RunWorkerAllowInterrupts) X(RunWorkerLock) X(RunWorkerCheckStop) X(RunWorkerClearFlag)       \
    X(RunWorkerRecheckStop) X(RunWorkerCheckFlag) X(RunWorkerInterruptSelf)                        \
    X(RunWorkerBeforeExecute) X(RunWorkerBeginTask) X(RunWorkerEndTask)                            \
    X(RunWorkerAfterExecute) X(RunWorkerUnlock)                                                    \
                                                                                                   \
    X(GetTaskLoadCtl) X(GetTaskCheckQueue) X(GetTaskDecrement) X(GetTaskLoadCoreTimeOut)           \
    X(GetTaskLoadCore) X(GetTaskLoadMax) X(GetTaskCheckLastWorker) X(GetTaskRetire)                \
    X(GetTaskLoadKeepAlive) X(GetTaskTake) X(GetTaskAwaitHandoff) X(GetTaskReceive)                \
                                                                                                   \
    X(WorkerExitDecrement) X(WorkerExitLock) X(WorkerExitUnlock) X(WorkerExitLoadCtl)              \
    X(WorkerExitLoadCoreTimeOut) X(WorkerExitLoadCore) X(WorkerExitCheckQueue)                     \
                                                                                                   \
    X(TryTerminateLoadCtl) X(TryTerminateCheckQueue) X(TryTerminateLock) X(TryTerminateTidy)       \
    X(TryTerminateRunHook) X(TryTerminateSetTerminated) X(TryTerminateUnlock)                      \
    X(TryTerminateUnlockToRetry)                                                                   \
                                                                                                   \
    X(InterruptIdleLock) X(InterruptIdleCheckFlag) X(InterruptIdleTryLock)                         \
    X(InterruptIdleSetFlag) X(InterruptIdleUnlockWorker) X(InterruptIdleUnlock)                    \
    X(InterruptAllCheckStarted) X(InterruptAllCheckFlag) X(InterruptAllSetFlag)                    \
                                                                                                   \
    X(ShutdownLock) X(ShutdownLoadCtl) X(ShutdownAdvanceRunState) X(ShutdownUnlock)                \
    X(DrainQueue) X(DrainCheckQueue) X(DrainRest)                                                  \
    X(AwaitLock) X(AwaitLoadCtl) X(AwaitWait) X(AwaitWake) X(AwaitReloadCtl) X(AwaitUnlock)        \
                                                                                                   \
    X(CloseCheckTerminated) X(CloseLock) X(CloseLoadCtl) X(CloseCheckQueue) X(CloseWait)           \
    X(CloseWake) X(CloseUnlockToRetry) X(CloseUnlockInterrupted) X(CloseUnlockToRescue)            \
    X(CloseUnlock) X(CloseJoin) X(CloseReturn) X(InterruptClose)                                   \
    X(RescueLock) X(RescueLoadCtl) X(RescueCheckQueue) X(RescueReserveSlot) X(RescueUnlock)        \
                                                                                                   \
    X(SetterLock) X(SetterUnlock) X(SetterUnlockToReturn)                                          \
    X(SetCoreLoadMax) X(SetCoreLoadCore) X(SetCoreStore) X(SetCoreLoadCtl) X(SetCoreSizeQueue)     \
    X(SetCoreCheckQueue) X(SetMaxLoadCore) X(SetMaxStore) X(SetMaxLoadCtl)                         \
    X(SetKeepAliveLoadCoreTimeOut) X(SetKeepAliveLoad) X(SetKeepAliveStore)                        \
    X(SetKeepAliveStoreShorter) X(SetCoreTimeOutLoadKeepAlive)                                     \
    X(SetCoreTimeOutLoad) X(SetCoreTimeOutStore) X(PrestartLoadCtl) X(PrestartLoadCore)
// clang-format on

namespace tpe::model {

// A thread's program counter is the action that it takes next.
enum class Action : std::uint8_t {
    None,  // A client that has made all its calls, or a slot with no started thread.
#define TPE_ENUMERATOR(name) name,
    TPE_MODEL_ACTIONS(TPE_ENUMERATOR)
#undef TPE_ENUMERATOR
};

inline constexpr int actionCount = static_cast<int>(Action::PrestartLoadCore) + 1;  // With None.

std::string_view nameOf(Action action);

}  // namespace tpe::model
