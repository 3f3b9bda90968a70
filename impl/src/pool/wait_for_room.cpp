// What Java lacks: an execute() that waits.

#include <utility>

#include "pool/pool.hpp"

namespace tpe {
inline namespace TPE_PLATFORM {
namespace detail {

Admission Pool::executeWhenThereIsRoom(Task& command, Duration timeout) {
    const Deadline deadline = Deadline::after(timeout);
    const bool stallsWorker = timeout == Duration::max() && employsCurrentThread();
    const TaskId id = command.id();
    for (;;) {
        BlockedSubmitters::Entry entry(blockedSubmitters_, stallsWorker);
        if (executeUnlessRefused(command)) {
            return Admission::accepted;
        }
        const int c = ctl.load();
        if (!isRunning(c)) {
            return Admission::shutDown;
        }
        if (entry.news() == BlockedSubmitters::News::noWorker) {
            return Admission::noWorker;
        }
        if (entry.stallsLastOf(workerCountOf(c))) {
            return Admission::wouldDeadlock;
        }
        if (deadline.hasPassed()) {
            return Admission::timedOut;
        }
        if (entry.offer(*workQueue, command, deadline.remaining())) {
            break;
        }
    }
    // execute()'s recheck, which a handler that only puts into the queue leaves out.
    const int recheck = ctl.load();
    if (!isRunning(recheck)) {
        if (std::optional<Task> takenBack = remove(id)) {
            command = std::move(*takenBack);
            return Admission::shutDown;
        }
    }
    if (workerCountOf(recheck) == 0) {
        addWorker(nullptr, false);
    }
    return Admission::accepted;
}

}  // namespace detail
}  // namespace TPE_PLATFORM
}  // namespace tpe
