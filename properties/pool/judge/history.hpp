#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "properties/pool/judge/event.hpp"

namespace tpe::judging {

// What a pool's users can see of a run: calls, tasks and threads. It judges nothing.
class History {
public:
    // Counts events.
    using Time = int;
    static constexpr Time never = std::numeric_limits<Time>::max();

    struct Call : model::Call {
        int thread = none;
        Time began = never;
        Time ended = never;
        bool isATasks = false;
        // Of close and destroy.
        bool wasInterrupted = false;

        [[nodiscard]] bool overlaps(const Call& other) const {
            return began < other.ended && other.began < ended;
        }
    };

    struct Task {
        model::Fate fate = model::Fate::pending;
        Time submitted = never;
        Time settled = never;
        // The thread that is running it.
        int runner = none;
        // The call that its runner was in when it began, as an index into calls().
        int outerCall = none;
        bool isRunByItsCaller = false;
        // The policy has dealt with it, even if by running it.
        bool wasRefused = false;
        bool wasDroppedBySubmitter = false;
        // The policy has dropped it for a newer one.
        bool wasDisplaced = false;
        // Its execute threw for want of a thread, or by a hook, so it need not run.
        bool isForfeit = false;

        [[nodiscard]] bool isOwedAFate() const {
            return submitted != never && fate == model::Fate::pending && !isForfeit;
        }
    };

    struct Thread {
        // An index into calls(). While the thread runs a task, only that task's calls count.
        int call = none;
        // The pool has started it, and it has not ended.
        bool isLive = false;
        // It has waited for a task or run one, which a port's other threads do not.
        bool isWorker = false;
        bool isInterrupted = false;
        // Its keep-alive ran out when the clients had nothing more for the pool to do.
        bool timedOutInIdlePool = false;
    };

    // The extremes of what the pool has been told.
    struct Sizes {
        int leastCore;
        int mostCore;
        int leastMax;
        int mostMax;
        bool coreMayTimeOut;

        // Java keeps only the low bits of such a size.
        [[nodiscard]] bool isHuge() const { return mostMax >= 1 << ctlCountBits; }
    };

    struct Counts {
        int threadsMade = 0;
        int threadFailures = 0;
        int hookRuns = 0;
        int runningOnWorkers = 0;
        int mostRunningOnWorkers = 0;
        // A hook that throws counts as its task's exception.
        int endedOnWorkers = 0;
        int thrownOnWorkers = 0;
        int endedOnCallers = 0;
        int thrownByTerminated = 0;
    };

    explicit History(const model::Scenario& scenario);

    void observe(const Event& event);

    [[nodiscard]] const model::Scenario& scenario() const { return scenario_; }
    [[nodiscard]] const std::vector<Call>& calls() const { return calls_; }
    [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }
    [[nodiscard]] const std::vector<Thread>& threads() const { return threads_; }
    [[nodiscard]] const Sizes& sizes() const { return sizes_; }
    [[nodiscard]] const Counts& counts() const { return counts_; }

    [[nodiscard]] const Task& task(int index) const { return tasks_[at(index)]; }
    [[nodiscard]] const Thread& thread(int number) const { return threads_[at(number)]; }
    // Null unless the thread is inside a call.
    [[nodiscard]] const Call* callOf(int thread) const;
    // The task that the thread is executing, or `none`.
    [[nodiscard]] int submissionOf(int thread) const;
    // Whether it is inside an execute whose policy has dropped the task.
    [[nodiscard]] bool hasDiscarded(int thread) const;

    // The first time at which such a call began or ended.
    [[nodiscard]] Time firstBegin(model::CallKind kind) const { return firstBegin_[index(kind)]; }
    [[nodiscard]] Time firstEnd(model::CallKind kind) const { return firstEnd_[index(kind)]; }
    // The same for all the calls that shut the pool down.
    [[nodiscard]] Time shutdownBegan() const;
    [[nodiscard]] Time shutdownEnded() const;
    // By shutdownNow, or by an interrupt of close.
    [[nodiscard]] bool mayBeStopping() const;
    [[nodiscard]] bool wasResized() const;

    // The hook has run, or awaitTermination has said so.
    [[nodiscard]] bool hasTerminated() const { return hasTerminated_; }
    [[nodiscard]] int tasksOwedAFate() const;
    [[nodiscard]] int callsUnderWay() const;
    [[nodiscard]] int liveThreads() const;
    [[nodiscard]] int liveWorkers() const;
    [[nodiscard]] bool aTaskRuns() const;
    // Leaves out the tasks that only their own calls can hold up.
    [[nodiscard]] bool aTaskMayBlock() const;
    [[nodiscard]] bool runsATaskAsWorker(int thread) const;

private:
    static constexpr int callKinds = static_cast<int>(model::CallKind::interrupt) + 1;

    static std::size_t at(int index) { return static_cast<std::size_t>(index); }
    static int index(model::CallKind kind) { return static_cast<int>(kind); }

    void beginCall(int thread, const model::Call& call);
    void endCall(const Event& event);
    void beginTask(int thread, int task);
    void endTask(const Event& event);
    void endHook(const Event& event);
    void interruptClose(int thread);
    void drop(int thread, int task);
    void settle(int task, model::Fate fate);
    void observeWait(const Event& event);
    [[nodiscard]] bool clientsAreDone() const;

    const model::Scenario& scenario_;
    Time now_ = 0;
    std::vector<Call> calls_;
    std::vector<Task> tasks_;
    std::vector<Thread> threads_;
    model::Table<Time, callKinds> firstBegin_;
    model::Table<Time, callKinds> firstEnd_;
    Sizes sizes_;
    Counts counts_;
    bool hasTerminated_ = false;
};

}  // namespace tpe::judging
