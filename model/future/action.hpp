#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// Every action of the model, and the access to shared memory that it begins with. The thread's
// private work up to its next access belongs to it.
// clang-format off
#define TPE_FUTURE_ACTIONS(X)                                                                      \
    X(RunLoadState, loadState) X(RunCasRunner, casRunner) X(RunRecheckState, loadState)            \
    X(RunCall, call) X(RunClearRunner, storeRunner) X(RunReloadState, loadState)                   \
    X(RunAwaitInterrupt, awaitState) X(RunEndInterrupt, loadFlag) X(ResetLoadState, loadState)     \
    X(WorkerClearInterrupt, nextTask)                                                              \
                                                                                                   \
    X(SetCasState, casState) X(SetStoreState, storeState)                                          \
    X(FinishLoadWaiters, loadWaiters) X(FinishWakeWaiters, changeWaiters)                          \
                                                                                                   \
    X(CancelLoadState, loadState) X(CancelCasState, casState) X(CancelLoadRunner, loadRunner)      \
    X(CancelInterrupt, setFlag) X(CancelStoreState, storeState)                                    \
                                                                                                   \
    X(GetLoadState, loadState) X(AwaitLoadState, loadState) X(AwaitYield, awaitState)              \
    X(AwaitCheckInterrupt, loadFlag) X(AwaitEnqueue, changeWaiters) X(AwaitParkExpires, expire)    \
    X(AwaitTimeOut, loadState)                                                                     \
                                                                                                   \
    X(IsDoneLoadState, loadState) X(Interrupt, interrupt)                                          \
    X(DropTask, drop) X(DropLoadRunner, loadRunner)
// clang-format on

namespace tpe::model::future {

enum class Touch {
    loadState,
    casState,
    storeState,
    awaitState,  // Yields until the state has changed.
    loadRunner,
    casRunner,
    storeRunner,
    loadWaiters,
    changeWaiters,
    loadFlag,  // The thread's own interrupt flag, which it may then clear.
    setFlag,
    expire,
    call,
    nextTask,
    interrupt,
    drop,
};

#define TPE_ENUMERATOR(name, touch) name,
enum class Action : std::uint8_t { TPE_FUTURE_ACTIONS(TPE_ENUMERATOR) None };
#undef TPE_ENUMERATOR

#define TPE_NAME(name, touch) #name,
inline constexpr auto actionTexts = std::to_array<std::string_view>({TPE_FUTURE_ACTIONS(TPE_NAME)});
#undef TPE_NAME

inline Touch touchOf(Action action) {
#define TPE_TOUCH(name, touch) Touch::touch,
    static constexpr std::array touches{TPE_FUTURE_ACTIONS(TPE_TOUCH)};
#undef TPE_TOUCH
    return touches.at(static_cast<std::size_t>(action));
}

}  // namespace tpe::model::future
